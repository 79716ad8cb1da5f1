"""A model's probabilities: of a sense, from SemCor dev; of the same sense, from WiC train."""

from pathlib import Path

from polysem.disambiguation.calibration import fit_temperature
from polysem.files import read_json, write_json
from polysem.heads.stored import load_head
from polysem.weights import FORMAT
from stages._main import run
from stages._wsd_files import FAST_STATES, STATES, WsdFiles

MODELS = {"shipped": (Path("models"), STATES), "fast": (Path("models/fast"), FAST_STATES)}


def main() -> None:
    thresholds = read_json(Path("models/wic_threshold.json"))
    for system, (folder, states) in MODELS.items():
        files, head = WsdFiles(states), load_head(folder / "wsd/best")
        temperature = fit_temperature(head, files.semcor("dev"), files.glosses, files.gold["dev"])
        settings = {"format": FORMAT, "temperature": temperature, "cosine": thresholds[system]}
        write_json(folder / "calibration.json", settings)


if __name__ == "__main__":
    run(main)
