"""The Russian thresholds' errors on RUSSE, and accuracy on MCL-WiC's Russian dev pairs."""

from functools import partial
from pathlib import Path

import numpy as np

from polysem.core.files import write_json
from polysem.datasets.russe import FILES
from polysem.datasets.scoring import accuracy
from polysem.datasets.wic import read_labels
from polysem.senses.matching import Matcher
from polysem.tuning.bags import labelled_words
from polysem.tuning.shipped_induction import shipped_senses, with_russe
from polysem.tuning.thresholds import ThresholdParams, error_rates
from stages._main import run


def main() -> None:
    params, engine = ThresholdParams.load(), with_russe(Path())
    matcher, induce = Matcher(engine.space), partial(shipped_senses, engine)
    words = {p: labelled_words(p, np.load(f"data/sense_vectors/{p}.senses.npy")) for p in FILES}
    rates = {part: error_rates(words[part], matcher, params, induce) for part in FILES}
    write_json(Path("metrics/thresholds.json"), rates)
    gold = read_labels(Path("data/raw/mcl_wic/dev.ru-ru.gold"))
    same = read_labels(Path("data/predictions/mcl_wic/shipped.ru.dev.txt"))
    write_json(
        Path("metrics/mcl_wic.json"), {"shipped": {"ru_dev": round(accuracy(gold, same), 1)}}
    )


if __name__ == "__main__":
    run(main)
