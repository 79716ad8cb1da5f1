"""The uses for the multilingual sense head: a part of SemCor, and RUSSE's contexts."""

from pathlib import Path

from polysem.datasets.sense_sets import SenseSetParams, write_sense_sets
from stages._main import run


def main() -> None:
    write_sense_sets(SenseSetParams.load(), Path("data/sense_sets"))


if __name__ == "__main__":
    run(main)
