"""What `polysem change` gives for the sets of graded change, with one size."""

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


def main(size: str) -> None:
    warnings.simplefilter("ignore", PolysemWarning)
    space = SenseSpace(Path("models", size))

    def ranked(rows: Iterable[Row], by: str) -> dict[str, object]:
        return {
            word.word: {"change": word.change, "distance": word.distance, "changed": word.changed}
            for word in Changes(rows, by, model=space)
        }

    found = {
        f"{part} {periods}": ranked(
            pair_rows(rushifteval_pairs(RAW / "rushifteval", part, periods)), "period"
        )
        for part in ("dev", "test")
        for periods in PERIODS
    }
    found["dwug"] = ranked(dwug_rows(RAW / "dwug_en"), "grouping")
    write_json(Path(f"data/studies/changes/{size}.json"), found)


if __name__ == "__main__":
    run(main)
