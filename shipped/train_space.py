"""The sense space: the definitions' head, WordNet's vectors, and the teacher's head."""

from pathlib import Path

from polysem.core.processes import leave_to_first
from polysem.fitting.space.labels import EnglishLabels
from polysem.fitting.space.params import SpaceParams
from polysem.fitting.space.training import train_space
from stages._main import run_shared


def main() -> None:
    space = train_space(SpaceParams.load(), EnglishLabels(), Path("shipped/metrics"))
    leave_to_first()
    space.save()


if __name__ == "__main__":
    run_shared(main)
