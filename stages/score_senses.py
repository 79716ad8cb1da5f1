"""The Russian thresholds' errors on RUSSE, and accuracy on MCL-WiC's Russian dev pairs."""

from pathlib import Path

import numpy as np

from polysem.core.files import read_json, write_json
from polysem.datasets.russe import FILES
from polysem.datasets.russe_files import labelled_words
from polysem.datasets.scoring import accuracy
from polysem.datasets.wic import read_labels
from polysem.induction.thresholds import Thresholds
from polysem.tuning.bags import gated_words
from polysem.tuning.thresholds import ThresholdParams, error_rates
from stages._main import run


def main() -> None:
    params, found = ThresholdParams.load(), Thresholds.read(read_json(Path("models/senses.json")))
    words = {p: labelled_words(p, np.load(f"data/sense_vectors/{p}.senses.npy")) for p in FILES}
    rates = {part: error_rates(words[part], found, params, gated_words(part)) for part in FILES}
    write_json(Path("metrics/thresholds.json"), rates)
    gold = read_labels(Path("data/raw/mcl_wic/dev.ru-ru.gold"))
    same = read_labels(Path("data/predictions/mcl_wic/shipped.ru.dev.txt"))
    write_json(
        Path("metrics/mcl_wic.json"), {"shipped": {"ru_dev": round(accuracy(gold, same), 1)}}
    )


if __name__ == "__main__":
    run(main)
