"""Fit each system's WiC classifier on train, choose on dev, and predict dev and test."""

from pathlib import Path

import numpy as np

from polysem.core.files import write_json
from polysem.datasets.wic_files import WicFiles, write_verdicts
from polysem.encoder.states import States
from polysem.papers.dece2s.stored import load_matcher
from polysem.papers.dece2s.word_in_context import (
    WicParams,
    cosine_regression,
    cosines,
    fit_pairs,
    matching_features,
    sense_vectors,
    standardized,
)
from stages._main import run


def main() -> None:
    params, wic, states = WicParams.load(), WicFiles(), States.load(Path("data/states/wic"))
    senses = sense_vectors(load_matcher(Path("models/wsd/dece2s")), states)
    layers, train = list(states.targets.astype(np.float32).swapaxes(0, 1)), wic.parts == "train"
    targets = standardized(np.mean(layers, 0), train.repeat(2))
    features = matching_features([senses, targets], [senses], params)
    systems = {
        "bert_cosine": [(cosines(layer), 0.0) for layer in layers],
        "dece2s": [(features, penalty) for penalty in params.penalties],
    }
    for system, settings in systems.items():
        same = fit_pairs(settings, wic.parts, wic.labels)
        write_verdicts(system, same[wic.parts == "dev"], same[wic.parts == "test"])
    regression = cosine_regression(cosines(senses)[train], wic.labels["train"])
    write_json(Path("models/same_sense.json"), regression)  # for `polysem compare`


if __name__ == "__main__":
    run(main)
