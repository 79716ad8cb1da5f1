"""Writing the uses that a multilingual encoder reads."""

from pathlib import Path

from polysem.formats.keys import read_keys
from polysem.formats.russe import DATASETS, FILES
from polysem.formats.uses import read_uses, write_uses
from polysem.induction.sets import SenseSetParams, richest_sentences
from polysem.text.window import window
from stages._russe_files import russe_uses


def write_sense_sets(params: SenseSetParams, folder: Path) -> None:
    semcor = read_uses(Path("data/english/semcor.parquet"))
    gold = read_keys(Path("data/english/semcor.key"))
    write_uses(folder / "semcor.parquet", richest_sentences(semcor, gold, params.semcor_sentences))
    for part in FILES:
        uses = [window(use, params.side) for d in DATASETS for use in russe_uses(d, part)]
        write_uses(folder / f"{part}.parquet", uses)
