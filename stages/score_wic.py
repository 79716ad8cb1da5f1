"""Accuracy of every system on WiC's dev and test pairs."""

from collections import defaultdict
from pathlib import Path

from polysem.core.files import write_json
from polysem.datasets.scoring import accuracy
from polysem.datasets.uses import read_uses
from polysem.datasets.wic import read_labels
from stages._main import run


def main(pipeline: str = ".") -> None:
    pairs = read_uses(Path("data/english/wic.parquet"))[::2]
    scores: dict[str, dict[str, float]] = defaultdict(dict)
    systems = sorted(
        path.name.partition(".")[0] for path in Path(pipeline, "data/dev/wic").glob("*.txt")
    )
    for part, folder in {"dev": "data/dev/wic", "test": "data/predictions/wic"}.items():
        size = sum(use.id.startswith(part) for use in pairs)
        gold = read_labels(Path(f"data/raw/wic/{part}/{part}.gold.txt"))[:size]
        for system in systems:
            found = read_labels(Path(pipeline, folder, f"{system}.{part}.txt"))
            scores[system][part] = round(accuracy(gold, found), 1)
    write_json(Path(pipeline, "metrics/wic.json"), scores)


if __name__ == "__main__":
    run(main)
