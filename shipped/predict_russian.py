"""What `polysem induce` gives for RUSSE, beside the other methods, and `compare` for MCL-WiC."""

import shutil
from pathlib import Path

from polysem.datasets.wic import read_pairs, write_labels
from polysem.fitting.answers import write_russe_senses
from polysem.fitting.calibration.russe import remember_russe
from polysem.model.sense_space import SenseSpace, model_of
from stages._main import run

OUT = Path("shipped/data")
FOLDERS = {"train": OUT / "dev/wsi", "test": OUT / "predictions/wsi"}


def main() -> None:
    space = SenseSpace(Path("models/default"))
    write_russe_senses(remember_russe(model_of(space)), FOLDERS)
    for part, folder in FOLDERS.items():  # DVC lets only one stage write into a folder
        for file in Path("data/sizes/default/clusters").glob(f"*.{part}.csv"):
            shutil.copyfile(file, folder / file.name)
    verdicts = space.compare_uses(read_pairs(Path("data/raw/mcl_wic/dev.ru-ru.data")))
    write_labels(OUT / "predictions/mcl_wic/shipped.ru.dev.txt", (v.same for v in verdicts))


if __name__ == "__main__":
    run(main)
