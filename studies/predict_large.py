"""What the commands give for RUSSE, ALL and WiC with `--model large`."""

from pathlib import Path

from polysem.datasets.keys import write_keys
from polysem.datasets.russe import FILES
from polysem.datasets.wic import write_labels
from polysem.datasets.wic_files import WicFiles
from polysem.disambiguation.disambiguator import Disambiguator
from polysem.tuning.shipped_english import all_words_answers
from polysem.tuning.shipped_induction import with_russe, write_shipped
from stages._main import run

MODEL, DATA = Path("models/large"), Path("data/studies")


def main() -> None:
    write_shipped(with_russe(MODEL), dict.fromkeys(FILES, DATA / "wsi/large.shipped"))
    model = Disambiguator(MODEL)
    write_keys(DATA / "large_english/ALL.key", all_words_answers(model))
    verdicts = model.compare_uses(WicFiles().pairs("test"))
    write_labels(DATA / "large_english/wic.txt", (pair.same for pair in verdicts))


if __name__ == "__main__":
    run(main)
