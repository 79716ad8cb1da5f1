"""Accuracy on MCL-WiC's Russian dev pairs."""

from pathlib import Path

from polysem.core.files import write_json
from polysem.datasets.scoring import accuracy
from polysem.datasets.wic import read_labels
from stages._main import run


def main() -> None:
    gold = read_labels(Path("data/raw/mcl_wic/dev.ru-ru.gold"))
    same = read_labels(Path("shipped/data/predictions/mcl_wic/shipped.ru.dev.txt"))
    scores = {"shipped": {"ru_dev": round(accuracy(gold, same), 1)}}
    write_json(Path("shipped/metrics/mcl_wic.json"), scores)


if __name__ == "__main__":
    run(main)
