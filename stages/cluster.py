"""Choose each method's setting on train, then cluster train and test with it."""

from dataclasses import asdict
from pathlib import Path

import numpy as np

from polysem.files import write_json
from polysem.formats.russe import DATASETS, FILES, read_senses, write_predictions
from polysem.formats.uses import read_uses
from polysem.induction.clustering import cut_ward
from polysem.induction.scoring import rows_by_word
from polysem.induction.search import ClusterParams, search
from polysem.induction.weights import load_bags
from polysem.progress import progress
from stages._main import run

OUT = {"train": Path("data/dev/wsi"), "test": Path("data/predictions/wsi")}


def main() -> None:
    params, choices = ClusterParams.load(), {}
    for dataset in DATASETS:
        uses = {part: read_uses(Path(f"data/russe/{dataset}.{part}.parquet")) for part in FILES}
        rows = {part: rows_by_word(use.lemma for use in uses[part]) for part in FILES}
        bags = {
            part: load_bags(Path(f"data/vectors/{dataset}.{part}.safetensors")) for part in FILES
        }
        senses = read_senses(Path("data/raw/russe", dataset, FILES["train"]))
        gold = {
            word: [senses[uses["train"][n].id] for n in ns] for word, ns in rows["train"].items()
        }

        methods = progress(f"cluster {dataset}", params.methods.items(), unit="method")
        found = {name: search(bags["train"], gold, grid, params.counts) for name, grid in methods}
        best = max(found, key=lambda name: found[name][0])
        for name, (_, weighting, count) in {**found, "best": found[best]}.items():
            for part, folder in OUT.items():
                labels = np.zeros(len(uses[part]), dtype=int)
                for word, ns in rows[part].items():
                    labels[ns] = cut_ward(bags[part][word].vectors(weighting), [count])[0]
                write_predictions(
                    folder / f"{dataset}.{name}.{part}.csv", uses[part], labels.tolist()
                )
        settings = {name: {**asdict(w), "clusters": count} for name, (_, w, count) in found.items()}
        choices[dataset] = {"best": best, "methods": settings}
    write_json(Path("metrics/choices/wsi.json"), choices)


if __name__ == "__main__":
    run(main)
