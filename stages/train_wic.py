"""Fit each system's WiC classifier on train, choose on dev, and predict dev and test."""

from pathlib import Path

import numpy as np

from polysem.core.files import write_json
from polysem.datasets.uses import read_uses
from polysem.datasets.wic_files import WicFiles, write_verdicts
from polysem.dictionaries.wordnet import WordNet
from polysem.encoder.states import States
from polysem.papers.dece2s.agreement import agreement_features
from polysem.papers.dece2s.stored import load_head
from polysem.papers.dece2s.word_in_context import (
    Matrix,
    WicParams,
    cosines,
    fit_pairs,
    matching_features,
    sense_vectors,
    standardized,
)
from polysem.senses.candidates import Glosses, Instances
from polysem.senses.projection import Projection
from polysem.space_training.sets import Reading
from stages._main import run


def agreements(states: States, systems: list[str], params: WicParams) -> list[Matrix]:
    wordnet, folder = WordNet(Path("data/raw/wordnet")), Path("data/wic_glosses")
    uses = Instances(dict(enumerate(read_uses(Path("data/english/wic.parquet")))), states, wordnet)
    encoded = read_uses(folder / "glosses.parquet"), States.load(folder / "states")
    glosses = Glosses(*encoded, wordnet, np.load(folder / "neighbours.npy"))
    heads = (load_head(Path("models/wsd", system)) for system in systems)
    return [agreement_features(head, uses, glosses, wordnet, params) for head in heads]


def main() -> None:
    params, wic = WicParams.load(), WicFiles()
    states, small = (
        States.load(Path("data/states/wic")),
        Projection.load(Path("models/fast/heads/fast_encoder")),
    )
    dece2s = sense_vectors(load_head(Path("models/wsd/dece2s")), states)
    gloss = Projection.load(Path("models/wsd/gloss_head")).vectors(states)
    fast = small.project(Reading.of("fast_encoder", small).load("wic").inputs)
    train = np.repeat(wic.parts == "train", 2)
    layers = list(states.targets.astype(np.float32).swapaxes(0, 1))
    target = standardized(np.mean(layers, 0), train)
    sentence = standardized(states.means.astype(np.float32).mean(1)[states.passage], train)
    agreed = agreements(states, ["dece2s", "gloss_head"], params)
    own = matching_features([dece2s, target], [dece2s], params)
    compared = [dece2s, gloss, fast, sentence, *(standardized(layer, train) for layer in layers)]
    features = {
        "dece2s": own,
        "dece2s_agreement": np.hstack([own, agreed[0]]),
        "ensemble": np.hstack([matching_features(compared, [dece2s, target], params), *agreed]),
    }
    options = {"bert_cosine": [(cosines(layer), 0.0) for layer in layers]}
    options |= {name: [(x, p) for p in params.penalties] for name, x in features.items()}
    verdicts = {name: fit_pairs(option, wic.parts, wic.labels) for name, option in options.items()}
    dev, test = wic.parts == "dev", wic.parts == "test"
    best = max(verdicts, key=lambda system: (verdicts[system][dev] == wic.labels["dev"]).sum())
    for system, same in {**verdicts, "best": verdicts[best]}.items():
        write_verdicts(system, same[dev], same[test])
    write_json(Path("metrics/choices/wic.json"), {"best": best})


if __name__ == "__main__":
    run(main)
