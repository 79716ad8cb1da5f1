"""RuShiftEval and DWUG: uses from two periods, and each word's graded change.

RuShiftEval rates pairs of uses by likeness, so its change is the mean rating with a minus.
A pair does not say which of its uses is the earlier, so only `distance` can be scored on it.
"""

import re
from collections.abc import Iterator
from pathlib import Path

from polysem.io.plain import read_text
from polysem.io.tables import Row, cell, read_table

PERIODS = (1, 2, 3)  # RuShiftEval's pairs of periods
_TARGET, _MARK = re.compile(r"<b><i>\W*"), re.compile(r"</?[bi]>")


def pair_rows(path: Path) -> Iterator[Row]:
    """Each rated pair as two rows of a table of contexts."""
    for row in read_table(path).rows:
        for period in (1, 2):
            text = cell(row, f"sent{period}")
            start = (
                len(_MARK.sub("", text[: mark.end()])) if (mark := _TARGET.search(text)) else None
            )
            place = "" if start is None else f"{start}-{start + 1}"
            yield {
                "word": row["word"],
                "period": period,
                "positions": place,
                "context": _MARK.sub("", text),
            }


def rushifteval_pairs(folder: Path, part: str, periods: int) -> Path:
    return folder / f"raw_annotations/rushifteval{periods}_{part}_raw_annotations.tsv"


def rushifteval_gold(folder: Path, part: str, periods: int) -> dict[str, float]:
    lines = map(str.split, read_text(folder / f"annotated_{part}set.tsv").strip().splitlines())
    return {cells[0]: -float(cells[periods]) for cells in lines}


def dwug_rows(folder: Path) -> Iterator[Row]:
    for file in sorted(folder.glob("data/*/uses.csv")):
        yield from read_table(file).rows


def dwug_changed(folder: Path) -> dict[str, bool]:
    """Whether each word gained or lost a sense."""
    rows = read_table(folder / "stats/opt/stats_groupings.csv").rows
    return {row["lemma"]: bool(int(row["change_binary"])) for row in rows}


def dwug_gold(folder: Path) -> dict[str, float]:
    rows = read_table(folder / "stats/opt/stats_groupings.csv").rows
    return {row["lemma"]: float(row["change_graded"]) for row in rows}
