"""The fine-tuned models' accuracy on WiC, and the gain from capsules with its interval."""

from pathlib import Path

import numpy as np

from polysem.core.files import write_json
from polysem.datasets.bootstrap import interval
from polysem.datasets.wic import read_labels
from stages._main import run
from studies.params import BootstrapParams

PREDICTIONS, SYSTEM, BASELINE = Path("studies/predictions/wic"), "dece2s_joint", "bert_joint"


def marks(system: str, part: str) -> list[int]:
    found = read_labels(PREDICTIONS / f"{system}.{part}.txt")
    gold = read_labels(Path(f"data/raw/wic/{part}/{part}.gold.txt"))[: len(found)]
    return [100 * (one == other) for one, other in zip(found, gold, strict=True)]


def main() -> None:
    bootstrap, parts = BootstrapParams.load(), ("dev", "test")
    scores = {
        system: {part: round(float(np.mean(marks(system, part))), 1) for part in parts}
        for system in (SYSTEM, BASELINE)
    }
    for part in parts:
        gains = np.subtract(marks(SYSTEM, part), marks(BASELINE, part))
        found = interval(gains, np.ones(len(gains)), bootstrap.resamples, bootstrap.seed)
        for name, figure in zip(("gain", "low", "high"), found, strict=True):
            scores[SYSTEM][f"{part}_{name}"] = round(figure, 1) + 0
    write_json(Path("studies/metrics/wic.json"), scores)


if __name__ == "__main__":
    run(main)
