"""The Russian thresholds, from RUSSE train, and their verdicts on MCL-WiC's Russian pairs."""

from dataclasses import asdict
from pathlib import Path

import numpy as np

from polysem.files import write_json
from polysem.formats.wic import write_labels
from polysem.induction.sets import SenseSetParams
from polysem.induction.thresholds import ThresholdParams, fit_thresholds
from polysem.weights import FORMAT
from stages._gated import gated_words
from stages._main import run
from stages._russe_files import labelled_words


def main() -> None:
    train, pairs = (np.load(f"data/sense_vectors/{n}.senses.npy") for n in ("train", "mcl_wic"))
    found = fit_thresholds(
        labelled_words("train", train), ThresholdParams.load(), gated_words("train")
    )
    settings = {"format": FORMAT, "side": SenseSetParams.load().side, "thresholds": asdict(found)}
    write_json(Path("models/senses.json"), settings)
    same = found.chance_of_same(pairs[0::2], pairs[1::2]) > 0.5
    write_labels(Path("data/predictions/mcl_wic/shipped.ru.dev.txt"), same)


if __name__ == "__main__":
    run(main)
