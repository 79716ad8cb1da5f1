"""What the concordance knows of a line beyond its words: its text, its date and its passage."""

import re
from collections.abc import Sequence
from datetime import date, timedelta

from polysem.corpus import dates
from polysem.corpus.corpus import Corpus
from polysem.io.tables import Row, Table, cell
from polysem.text.typography import parts_of
from polysem.workbench.passages import PlacedUse

PASSAGE_SIDE = 800  # characters
DATE_COLUMNS = "date дата datum fecha published created timestamp year год jahr année"


def text_name(row: Row, table: Table) -> str:
    return cell(row, table.column("file")) or cell(row, table.column("title"))


def dates_of(rows: Sequence[Row], table: Table, order: str | None) -> list[str | None]:
    columns = list(filter(None, map(table.named, DATE_COLUMNS.split())))
    cells = [next(filter(None, (cell(row, c).strip() for c in columns)), "") for row in rows]
    times = dates.readings({*cells}, dates.check_order(order))[0]
    return [_written(times[text]) if times.get(text, 0) >= 1 else None for text in cells]


def _written(time: float) -> str:
    year, days = int(time), int(time % 1 * 366 + 0.001)
    return (date(year, 1, 1) + timedelta(days)).isoformat() if days else f"{year:04}"


def wider(passage: PlacedUse, corpus: Corpus | None) -> list[str]:
    """Before the word, the word, and after it. A table has no more than the row's context."""
    use, row = passage
    for text in corpus.texts if corpus else []:
        typed, start, end = text.typed, row["start"], row["end"]
        if text.labels["file"] == passage.file and typed[start:end] == row["form"]:
            first, last = max(start - PASSAGE_SIDE, 0), end + PASSAGE_SIDE
            before, after = typed[first:start], typed[end:last]
            before = re.sub(r"^\S{0,40}\s", "… ", before) if first else before
            after = re.sub(r"\s\S{0,40}\Z", " …", after) if last < len(typed) else after
            return [before.lstrip(), row["form"], after.rstrip()]
    return parts_of(use)
