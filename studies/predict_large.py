"""What the commands give for RUSSE, ALL and WiC with `--model large`, beside its methods."""

import shutil
from pathlib import Path

from polysem.datasets.keys import write_keys
from polysem.datasets.russe import FILES
from polysem.datasets.wic import write_labels
from polysem.datasets.wic_files import WicFiles
from polysem.disambiguation.disambiguator import Disambiguator
from polysem.fitting.answers import all_words_answers, write_russe_senses
from polysem.fitting.calibration.russe import remember_russe
from polysem.model.loading import load_model
from stages._main import run

MODEL, DATA = Path("models/large"), Path("data/studies")


def main() -> None:
    folder = Path(
        shutil.copytree(
            "data/sizes/large/clusters", DATA / "wsi/large", copy_function=shutil.copyfile
        )
    )
    write_russe_senses(remember_russe(load_model(MODEL)), dict.fromkeys(FILES, folder))
    model = Disambiguator(MODEL, min_score=0)  # as for the framework's XML
    write_keys(DATA / "large_english/ALL.key", all_words_answers(model))
    verdicts = model.compare_uses(WicFiles().pairs("test"))
    write_labels(DATA / "large_english/wic.txt", (pair.same for pair in verdicts))


if __name__ == "__main__":
    run(main)
