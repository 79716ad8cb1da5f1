"""The Russian thresholds, from RUSSE train."""

from dataclasses import asdict
from pathlib import Path

import numpy as np

from polysem.core.files import write_json
from polysem.core.stored import FORMAT
from polysem.datasets.russe_files import labelled_words
from polysem.datasets.sense_sets import SenseSetParams
from polysem.tuning.bags import gated_words
from polysem.tuning.thresholds import ThresholdParams, fit_thresholds
from stages._main import run


def main() -> None:
    words = labelled_words("train", np.load("data/sense_vectors/train.senses.npy"))
    found = fit_thresholds(words, ThresholdParams.load(), gated_words("train"))
    settings = {"format": FORMAT, "side": SenseSetParams.load().side, "thresholds": asdict(found)}
    write_json(Path("models/senses.json"), settings)


if __name__ == "__main__":
    run(main)
