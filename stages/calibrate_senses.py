"""For two sizes: each language's heads and its line for `compare`, and RUSSE's thresholds."""

from polysem.datasets.sense_sets import SenseSetParams
from polysem.space_training.lessons import Labels
from polysem.tuning.bags import stored_bags
from polysem.tuning.settings import write_languages, write_thresholds
from polysem.tuning.size import Size
from stages._main import run


def main() -> None:
    labels, side = Labels(), SenseSetParams.load().side
    for name, bags in {"default": stored_bags, "fast": None}.items():
        write_languages(Size(name), labels, side)
        write_thresholds(Size(name), bags)


if __name__ == "__main__":
    run(main)
