"""The Russian thresholds' errors on RUSSE, and accuracy on MCL-WiC's Russian dev pairs."""

from functools import partial
from pathlib import Path

from polysem.core.files import write_json
from polysem.datasets.russe import FILES
from polysem.datasets.scoring import accuracy
from polysem.datasets.wic import read_labels
from polysem.fitting.answers import induced_senses
from polysem.fitting.calibration.russe import labelled_words, remember_russe
from polysem.fitting.calibration.thresholds import ThresholdParams, error_rates
from polysem.model.loading import load_model
from stages._main import run


def main() -> None:
    params, model = ThresholdParams.load(), remember_russe(load_model(Path("models/default")))
    induce = partial(induced_senses, model)
    rates = {p: error_rates(labelled_words(model, p), model.scorer, params, induce) for p in FILES}
    write_json(Path("shipped/metrics/thresholds.json"), rates)
    gold = read_labels(Path("data/raw/mcl_wic/dev.ru-ru.gold"))
    same = read_labels(Path("shipped/data/predictions/mcl_wic/shipped.ru.dev.txt"))
    write_json(
        Path("shipped/metrics/mcl_wic.json"),
        {"shipped": {"ru_dev": round(accuracy(gold, same), 1)}},
    )


if __name__ == "__main__":
    run(main)
