"""Every method's clusters for your set, with its setting for any corpus from RUSSE's train."""

from pathlib import Path

import numpy as np

from polysem.clustering.rules import Rule, WardParams
from polysem.clustering.ward import Clustering
from polysem.core.files import read_json
from polysem.datasets.ari import rows_by_word
from polysem.datasets.own_sets import warn_of
from polysem.datasets.russe import write_predictions
from polysem.datasets.uses import read_uses
from polysem.papers.centerword.files import stored_weigher
from polysem.papers.centerword.model import CenterwordModel
from polysem.papers.centerword.weights import Weighting
from polysem.text.forms import hide_target
from stages._main import run


def main(name: str) -> None:
    uses = read_uses(Path(f"data/own/wsi/{name}.parquet"))
    model, weigher = CenterwordModel.load(Path("models/centerword")), stored_weigher()
    chosen = read_json(Path("models/clustering.json"))
    words, ward = rows_by_word(use.lemma for use in uses), WardParams(**chosen["ward"])
    unseen = [word for word in words if word not in model.targets]
    warn_of(name, "words that the CENTERWORD model was not trained to guess", unseen)

    tokens = [hide_target(use) for use in uses]
    attention, decoder = model.attend(tokens)
    senses = {method: np.ones(len(uses), dtype=int) for method in chosen["methods"]}
    for rows in words.values():
        contexts, found = [tokens[n] for n in rows], [bool(uses[n].form) for n in rows]
        bags = weigher.bags(contexts, [attention[n] for n in rows], {"decoder": decoder[rows]})
        for method, powers in chosen["methods"].items():
            vectors, rule = bags.vectors(Weighting.of(**powers)), Rule(**chosen["rules"][method])
            senses[method][rows] = Clustering(vectors, found, chosen["counts"], ward).senses(rule)
    for method, labels in (senses | {"best": senses[chosen["winner"]]}).items():
        path = Path(f"data/predictions/own/wsi/{name}/{method}.csv")
        write_predictions(path, uses, labels.tolist())


if __name__ == "__main__":
    run(main)
