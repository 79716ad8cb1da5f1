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
from polysem.heads.projection import Projection
from polysem.heads.stored import load_head
from stages._main import run
from stages._wic_files import WicFiles


def main() -> None:
    params, wic = WicParams.load(), WicFiles()
    states, small = (States.load(Path(f"data/{name}/wic")) for name in ("states", "fast_states"))
    dece2s = sense_vectors(load_head(Path("models/wsd/dece2s")), states)
    shipped = Projection.load(Path("models/compare")).vectors(states)
    fast = Projection.load(Path("models/fast/wsd/best")).vectors(small)
    layers = [cosines(layer.astype(np.float32)) for layer in states.targets.swapaxes(0, 1)]
    together = np.hstack([matching_features(dece2s), matching_features(shipped)])
    options = {
        "bert_cosine": [(layer, 0.0) for layer in layers],
        "dece2s": [(matching_features(dece2s), penalty) for penalty in params.penalties],
        "ensemble": [(together, penalty) for penalty in params.penalties],
        "shipped": [(cosines(shipped), 0.0)],
        "fast": [(cosines(fast), 0.0)],
    }
    verdicts, lines = {}, {}
    for system, option in options.items():
        model, same = fit_pairs(option, wic.parts, wic.labels)
        verdicts[system] = same[wic.parts == "dev"], same[wic.parts == "test"]
        if system in ("shipped", "fast"):
            lines[system] = [round(x.item(), 3) for x in (model.coef_, model.intercept_)]
    best = max(verdicts, key=lambda system: (verdicts[system][0] == wic.labels["dev"]).sum())
    for system, (dev, test) in {**verdicts, "best": verdicts[best]}.items():
        wic.write_verdicts(system, dev, test)
    write_json(Path("models/wic_threshold.json"), lines)
    write_json(Path("metrics/choices/wic.json"), {"best": best})


if __name__ == "__main__":
    run(main)
