"""The large model's scores in English and on RUSSE test."""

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
    rounded = {name: round(score, 1) for name, score in scores.items()}
    write_json(Path("studies/metrics/large.json"), rounded | {d: russe_ari(d) for d in DATASETS})


def russe_ari(dataset: str) -> float:
    gold = read_columns(Path("data/raw/russe", dataset, FILES["test"]), ["word", "gold_sense_id"])
    found = read_senses(DATA / f"wsi/large/{dataset}.shipped.test.csv", "predict_sense_id")
    by_word = ari_by_word(list(gold["word"]), list(gold["gold_sense_id"]), list(found.values()))
    return round(weighted_ari(by_word), 3)


if __name__ == "__main__":
    run(main)
