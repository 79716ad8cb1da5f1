"""Choose each method's setting on train, then cluster train and test with it."""

from dataclasses import asdict
from pathlib import Path

import numpy as np

from polysem.files import write_json
from polysem.formats.russe import DATASETS, FILES, read_senses, write_predictions
from polysem.formats.uses import read_uses
from polysem.induction.scoring import rows_by_word
from polysem.induction.search import ClusterParams, best_for_all_sets, best_for_one_set, grid_scores
from polysem.induction.weights import Bags, WeightParams, load_bags
from polysem.progress import progress
from polysem.use import Use
from polysem.weights import FORMAT
from stages._main import run

OUT = {"train": Path("data/dev/wsi"), "test": Path("data/predictions/wsi")}


def load(dataset: str, part: str) -> tuple[list[Use], dict[str, list[int]], dict[str, Bags]]:
    uses = read_uses(Path(f"data/russe/{dataset}.{part}.parquet"))
    bags = load_bags(Path(f"data/vectors/{dataset}.{part}.safetensors"))
    return uses, rows_by_word(use.lemma for use in uses), bags


def main() -> None:
    params = ClusterParams.load()
    methods, counts = params.methods, params.counts
    scores, sizes = {}, []
    for dataset in DATASETS:
        uses, rows, bags = load(dataset, "train")
        senses = read_senses(Path("data/raw/russe", dataset, FILES["train"]))
        gold = {word: [senses[uses[n].id] for n in ns] for word, ns in rows.items()}
        sizes.append(len(uses))
        for name, grid in progress(f"cluster {dataset}", methods.items(), unit="method"):
            scores[dataset, name] = grid_scores(bags, gold, grid, counts)

    general = {
        m: best_for_all_sets([scores[d, m] for d in DATASETS], sizes, methods[m], counts)
        for m in methods
    }
    shipped = max(general, key=lambda name: general[name].train_ari)
    weightings = {name: asdict(setting.weighting) for name, setting in general.items()}
    weights = WeightParams.load().model_dump()
    settings = {"default": shipped, "methods": weightings, "counts": counts, "weights": weights}
    write_json(Path("models/induction.json"), {"format": FORMAT, **settings})

    choices: dict[str, object] = {"shipped": {"method": shipped, **weightings[shipped]}}
    for dataset in DATASETS:
        found = {m: best_for_one_set(scores[dataset, m], methods[m], counts) for m in methods}
        best = max(found, key=lambda name: found[name].train_ari)
        chosen = {m: {**asdict(s.weighting), "clusters": s.counts[0]} for m, s in found.items()}
        choices[dataset] = {"best": best, "methods": chosen}
        for part, folder in OUT.items():
            uses, rows, bags = load(dataset, part)
            for name, setting in {
                **found,
                "best": found[best],
                "shipped": general[shipped],
            }.items():
                labels = np.zeros(len(uses), dtype=int)
                for word, ns in rows.items():
                    labels[ns] = setting.cluster(bags[word])
                write_predictions(folder / f"{dataset}.{name}.{part}.csv", uses, labels.tolist())
    write_json(Path("metrics/choices/wsi.json"), choices)


if __name__ == "__main__":
    run(main)
