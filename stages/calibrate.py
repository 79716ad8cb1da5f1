"""The best head's probabilities: of a sense, from SemCor dev; of "same sense", from WiC train."""

from pathlib import Path

from polysem.disambiguation.calibration import fit_temperature
from polysem.files import read_json, write_json
from polysem.heads.stored import load_head
from polysem.weights import FORMAT
from stages._main import run
from stages._wsd_files import WsdFiles


def main() -> None:
    files, head = WsdFiles(), load_head(Path("models/wsd/best"))
    temperature = fit_temperature(head, files.semcor("dev"), files.glosses, files.gold["dev"])
    cosine = read_json(Path("models/wic_threshold.json"))
    settings = {"format": FORMAT, "temperature": temperature, "cosine": cosine}
    write_json(Path("models/calibration.json"), settings)


if __name__ == "__main__":
    run(main)
