"""What `induce` gives for AXOLOTL, with its dictionary."""

import warnings
from pathlib import Path

from polysem.core.errors import PolysemWarning
from polysem.core.files import write_json
from polysem.corpus.study import Study
from polysem.datasets.dictionary_sets import axolotl_rows
from polysem.dictionaries.sense import Sense
from polysem.model.sense_space import SenseSpace
from stages._main import run

AXOLOTL = Path("data/raw/axolotl/axolotl.test.ru.gold.tsv")


def axolotl(space: SenseSpace) -> dict[str, str]:
    """The old senses go by their definitions: their examples are often missing, or proverbs."""
    old, new = (axolotl_rows(AXOLOTL, period) for period in ("old", "new"))
    senses = {(word, r["sense_id"]): r["gloss"] for word, rows in old.items() for r in rows}
    rows = [
        {"word": word, "id": row["usage_id"], "context": row["example"] or ""}
        for word, uses in new.items()
        for row in uses
    ]
    entries = [Sense(*names, definition) for names, definition in senses.items()]
    study = Study(rows, dictionary=entries, language="ru", model=space).induce()
    return {row["id"]: str(row["predict_sense_id"]) for row in study.rows}


def main(size: str) -> None:
    warnings.simplefilter("ignore", PolysemWarning)
    space = SenseSpace(Path("models", size))
    write_json(Path(f"data/studies/dictionaries/{size}.json"), axolotl(space))


if __name__ == "__main__":
    run(main)
