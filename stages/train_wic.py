"""Fit each system's WiC classifier on train, choose on dev, and predict dev and test."""

from pathlib import Path

import numpy as np

from polysem.disambiguation.pairs import (
    WicParams,
    cosines,
    fit_pairs,
    matching_features,
    sense_vectors,
)
from polysem.encoder.states import States
from polysem.files import write_json
from polysem.formats.uses import read_uses
from polysem.formats.wic import read_labels, write_labels
from polysem.heads.stored import load_head
from stages._main import run


def main() -> None:
    params, states = WicParams.load(), States.load(Path("data/states/wic"))
    uses = read_uses(Path("data/english/wic.parquet"))
    parts = np.array([use.id.partition(".")[0] for use in uses[::2]])
    labels = {
        part: read_labels(Path(f"data/raw/wic/{part}/{part}.gold.txt"))[: (parts == part).sum()]
        for part in ("train", "dev")
    }
    dece2s, shipped = (
        sense_vectors(load_head(Path("models/wsd", name)), states) for name in ("dece2s", "best")
    )
    layers = states.targets.swapaxes(0, 1)
    options = {
        "bert_cosine": [(cosines(layer.astype(np.float32)), 0.0) for layer in layers],
        "dece2s": [(matching_features(dece2s), penalty) for penalty in params.penalties],
        "shipped": [(cosines(shipped), 0.0)],
    }
    fitted = {system: fit_pairs(option, parts, labels) for system, option in options.items()}
    threshold = fitted["shipped"][0]
    line = [round(x.item(), 3) for x in (threshold.coef_, threshold.intercept_)]
    write_json(Path("models/wic_threshold.json"), line)
    verdicts = {system: same for system, (_, same) in fitted.items()}
    best = max(
        verdicts, key=lambda system: (verdicts[system][parts == "dev"] == labels["dev"]).sum()
    )
    for system, same in {**verdicts, "best": verdicts[best]}.items():
        write_labels(Path(f"data/dev/wic/{system}.dev.txt"), same[parts == "dev"])
        write_labels(Path(f"data/predictions/wic/{system}.test.txt"), same[parts == "test"])
    write_json(Path("metrics/choices/wic.json"), {"best": best})


if __name__ == "__main__":
    run(main)
