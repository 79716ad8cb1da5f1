"""ARI of every method on the train and test parts of the three RUSSE sets."""

from pathlib import Path

from polysem.core.files import write_json
from polysem.datasets.ari import ari_by_word, weighted_ari
from polysem.datasets.russe import DATASETS, FILES, read_columns, read_senses
from stages._main import run

PREDICTIONS = {"train": "data/dev/wsi", "test": "data/predictions/wsi"}


def main(pipeline: str = ".") -> None:
    scores: dict[str, dict[str, dict[str, float]]] = {dataset: {} for dataset in DATASETS}
    for dataset in DATASETS:
        for part, folder in PREDICTIONS.items():
            path = Path("data/raw/russe", dataset, FILES[part])
            gold = read_columns(path, ["context_id", "word", "gold_sense_id"])
            for file in sorted(Path(pipeline, folder).glob(f"{dataset}.*.csv")):
                predicted = gold["context_id"].map(read_senses(file, "predict_sense_id"))
                by_word = ari_by_word(
                    list(gold["word"]), list(gold["gold_sense_id"]), list(predicted)
                )
                method = scores[dataset].setdefault(file.name.split(".")[1], {})
                method[f"{part}_ari"] = round(weighted_ari(by_word), 3)
    write_json(Path(pipeline, "metrics/wsi.json"), scores)


if __name__ == "__main__":
    run(main)
