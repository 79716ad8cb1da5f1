"""For two sizes: how a use is matched with any dictionary's definitions and examples."""

from polysem.space_training.lessons import Labels
from polysem.tuning.matching import write_matching
from stages._main import run


def main() -> None:
    labels = Labels()
    for size in ("default", "fast"):
        write_matching(size, labels)


if __name__ == "__main__":
    run(main)
