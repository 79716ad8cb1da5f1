"""What `polysem change` gives for the sets of graded change, with one size.

Of the test sets it takes every n-th word, in the order of the alphabet.
"""

import warnings
from collections.abc import Iterable
from pathlib import Path

from polysem.change.ranking import Changes
from polysem.core.errors import PolysemWarning
from polysem.core.files import write_json
from polysem.datasets.change_sets import PERIODS, dwug_rows, pair_rows, rushifteval_pairs
from polysem.io.tables import Row
from polysem.model.sense_space import SenseSpace
from stages._main import run

RAW = Path("data/raw")


def main(size: str, every: str) -> None:
    warnings.simplefilter("ignore", PolysemWarning)
    space = SenseSpace(Path("models", size))

    def ranked(rows: Iterable[Row], by: str, step: int) -> dict[str, object]:
        rows, column = list(rows), "word" if by == "period" else "lemma"
        words = set(sorted({row[column] for row in rows})[::step])
        return {
            word.word: {"change": word.change, "distance": word.distance, "changed": word.changed}
            for word in Changes([row for row in rows if row[column] in words], by, model=space)
        }

    found = {
        f"{part} {periods}": ranked(
            pair_rows(rushifteval_pairs(RAW / "rushifteval", part, periods)), "period", step
        )
        for part, step in {"dev": 1, "test": int(every)}.items()
        for periods in PERIODS
    }
    found["dwug"] = ranked(dwug_rows(RAW / "dwug_en"), "grouping", int(every))
    write_json(Path(f"data/studies/changes/{size}.json"), found | {"every": int(every)})


if __name__ == "__main__":
    run(main)
