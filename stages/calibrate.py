"""The English probabilities of two sizes, of an entry and of a sense, from SemCor dev."""

from pathlib import Path

from polysem.datasets.keys import write_keys
from polysem.space_training.lessons import Labels
from polysem.space_training.sizes import FOLDERS
from polysem.tuning.calibration import calibrate
from stages._main import run


def main() -> None:
    labels = Labels()
    for size, system in {"default": "shipped", "fast": "fast"}.items():
        answers = calibrate(size, labels, FOLDERS[size] / "tagger")
        write_keys(Path(f"data/dev/wsd/{system}.key"), answers)


if __name__ == "__main__":
    run(main)
