"""The large model's scores in English and on RUSSE test, with its thresholds' errors."""

from functools import partial
from pathlib import Path

from polysem.core.files import write_json
from polysem.datasets.ari import ari_by_word, weighted_ari
from polysem.datasets.keys import read_keys
from polysem.datasets.russe import DATASETS, FILES, read_columns, read_senses
from polysem.datasets.scoring import accuracy, f1
from polysem.datasets.uses import read_uses
from polysem.datasets.wic import read_labels
from polysem.dictionaries.rarity import by_rarity
from polysem.dictionaries.wordnet import WordNet
from polysem.fitting.answers import induced_senses
from polysem.fitting.calibration.russe import labelled_words, remember_russe
from polysem.fitting.calibration.thresholds import ThresholdParams, error_rates
from polysem.model.loading import load_model
from stages._main import run

DATA = Path("data/studies")


def main() -> None:
    labels = read_keys(Path("data/raw/wsd_eval/ALL/ALL.gold.key.txt"))
    gold = {use.id: labels[use.id] for use in read_uses(Path("data/english/all_words.parquet"))}
    other = by_rarity(gold, WordNet(Path("data/raw/wordnet")), ())["other"]
    keys, same = (
        read_keys(DATA / "large_english/ALL.key"),
        read_labels(DATA / "large_english/wic.txt"),
    )
    right = read_labels(Path("data/raw/wic/test/test.gold.txt"))[: len(same)]
    scores = {"ALL": f1(gold, keys), "other": f1(other, keys), "wic": accuracy(right, same)}

    model = remember_russe(load_model(Path("models/large")))
    words, induce = labelled_words(model, "test"), partial(induced_senses, model)
    scores |= error_rates(words, model.scorer, ThresholdParams.load(), induce)
    rounded = {name: round(score, 1) for name, score in scores.items()}
    write_json(Path("studies/metrics/large.json"), rounded | {d: russe_ari(d) for d in DATASETS})


def russe_ari(dataset: str) -> float:
    gold = read_columns(Path("data/raw/russe", dataset, FILES["test"]), ["word", "gold_sense_id"])
    found = read_senses(DATA / f"wsi/large/{dataset}.shipped.test.csv", "predict_sense_id")
    by_word = ari_by_word(list(gold["word"]), list(gold["gold_sense_id"]), list(found.values()))
    return round(weighted_ari(by_word), 3)


if __name__ == "__main__":
    run(main)
