"""The uses for the multilingual sense head: a part of SemCor, RUSSE and Russian MCL-WiC."""

from pathlib import Path

from polysem.formats.uses import write_uses
from polysem.formats.wic import read_pairs
from polysem.induction.sets import SenseSetParams
from polysem.text.window import window
from stages._main import run
from stages._sense_sets import write_sense_sets


def main() -> None:
    params, folder = SenseSetParams.load(), Path("data/sense_sets")
    write_sense_sets(params, folder)
    pairs = read_pairs(Path("data/raw/mcl_wic/dev.ru-ru.data"))
    write_uses(folder / "mcl_wic.parquet", [window(u, params.side) for pair in pairs for u in pair])


if __name__ == "__main__":
    run(main)
