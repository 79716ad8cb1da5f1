"""RUSSE's contexts as tables of uses, without their labels."""

from pathlib import Path

from polysem.datasets.russe import DATASETS, FILES, read_contexts
from polysem.datasets.uses import write_uses
from stages._main import run


def main() -> None:
    for dataset in DATASETS:
        for part, file in FILES.items():
            uses = read_contexts(Path("data/raw/russe", dataset, file))
            write_uses(Path(f"data/russe/{dataset}.{part}.parquet"), uses)


if __name__ == "__main__":
    run(main)
