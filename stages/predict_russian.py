"""What `polysem induce` gives for RUSSE, beside the other methods, and `compare` for MCL-WiC."""

import shutil
from pathlib import Path

from polysem.datasets.wic import read_pairs, write_labels
from polysem.senses.sense_space import SenseSpace
from polysem.tuning.shipped_induction import with_russe, write_shipped
from stages._main import run

FOLDERS = {"train": Path("data/dev/wsi"), "test": Path("data/predictions/wsi")}


def main() -> None:
    write_shipped(with_russe(Path()), FOLDERS)
    for part, folder in FOLDERS.items():  # DVC lets only one stage write into a folder
        for file in Path("data/clusters").glob(f"*.{part}.csv"):
            shutil.copyfile(file, folder / file.name)
    verdicts = SenseSpace(Path()).compare_uses(read_pairs(Path("data/raw/mcl_wic/dev.ru-ru.data")))
    write_labels(Path("data/predictions/mcl_wic/shipped.ru.dev.txt"), (v.same for v in verdicts))


if __name__ == "__main__":
    run(main)
