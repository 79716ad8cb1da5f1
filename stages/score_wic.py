"""Accuracy of every system on WiC's dev and test pairs."""

from collections import defaultdict
from pathlib import Path

from polysem.core.files import write_json
from polysem.datasets.scoring import accuracy
from polysem.datasets.uses import read_uses
from polysem.datasets.wic import read_labels
from stages._main import run


def main() -> None:
    pairs = read_uses(Path("data/english/wic.parquet"))[::2]
    scores: dict[str, dict[str, float]] = defaultdict(dict)
    for part, folder in {"dev": "data/dev/wic", "test": "data/predictions/wic"}.items():
        size = sum(use.id.startswith(part) for use in pairs)
        gold = read_labels(Path(f"data/raw/wic/{part}/{part}.gold.txt"))[:size]
        for path in sorted(Path(folder).glob("*.txt")):
            scores[path.name.partition(".")[0]][part] = round(accuracy(gold, read_labels(path)), 1)
    write_json(Path("metrics/wic.json"), scores)


if __name__ == "__main__":
    run(main)
