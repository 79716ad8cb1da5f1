"""Tables of contexts, also as concordancers export them, with the hit in a column of its own."""

import re
from itertools import chain, islice, repeat
from pathlib import Path

from polysem.core.errors import PolysemError
from polysem.io.books import READERS
from polysem.io.limits import LARGEST_TABLE, Refusal
from polysem.io.packed import File, check_file, unzipped
from polysem.io.plain import read_lines
from polysem.io.tables import (
    HEADER_WITHIN,
    Lines,
    NumberedRow,
    Row,
    Table,
    cell,
    read_sheet,
    read_table,
)
from polysem.io.texts import is_plain, prose_lines

ANTCONC_4, ANTCONC_3 = ["file", "left", "hit", "right"], ["number", "left", "hit_right", "file"]
LONGEST_HIT = 4  # words
_FILE_NAME = re.compile(r"\w\.[a-z]\w{1,4}\s*$", re.IGNORECASE)
_TAG = re.compile(r"</?[a-z][\w-]*(?:\s[^<>]*)?/?>", re.IGNORECASE)
# The Russian National Corpus ends a context with its source and the state of its annotation.
_SOURCE = re.compile(r"(?:\s*\[[^][]*\d{4}[^][]*\])?(?:\s*\[омонимия[^][]*\])*(?:\s*←…→)?\s*$")


def read_contexts(path: Path) -> Table | None:
    """None for running text, and for what holds such texts."""
    if path.is_dir() or (file := unzipped(path)).suffix.lower() in (*READERS, ".zip"):
        return None
    check_file(file, LARGEST_TABLE)
    if file.suffix.lower() != ".xlsx":
        next(prose_lines(read_lines(file), file), None)  # refuses CoNLL-U and its like
    try:
        table = read_table(file)
    except PolysemError as error:
        if not is_plain(file) or isinstance(error, Refusal):
            raise
        return _read_antconc(file)
    # In prose, a heading may happen to be a column's name, and so may a concordance's title.
    is_heading = is_plain(file) and table.has_title and len(table.columns) == 1
    is_table = bool(table.column("text")) and not is_heading
    if has_hits(table) or (is_table and not table.named("column_3")):
        return table
    return _read_antconc(file) or (table if is_table or not is_plain(file) else None)


def first_position(positions: str) -> int | None:
    """Only starts can be trusted: ends are inclusive in some rows and exclusive in others."""
    return min(map(int, re.findall(r"(\d+)\s*[-:]\s*\d+", positions)), default=None)


def has_hits(table: Table) -> bool:
    return bool(table.column("left") and (table.column("hit") or table.column("hit_right")))


def _read_antconc(file: File) -> Table | None:
    """It writes no header and no quotes. What stands above the first hit is a title."""

    def numbered() -> Lines:
        if file.suffix.lower() == ".xlsx":
            rows = ((n, ["" if c is None else str(c) for c in cs]) for n, cs in read_sheet(file))
        else:
            rows = ((n, x.rstrip("\r\n").split("\t")) for n, x in enumerate(read_lines(file), 1))
        return (row for row in rows if "".join(row[1]).strip())

    head = list(islice(numbered(), HEADER_WITHIN))
    for columns, fits in [(ANTCONC_3, _fits_antconc_3), (ANTCONC_4, _fits_antconc_4)]:
        titles = max((n for n, (_, cells) in enumerate(head, 1) if not fits(cells)), default=0)
        if titles == len(head) or not all(fits(c) for _, c in islice(numbered(), titles, None)):
            continue
        rows = list(islice(numbered(), titles, None))
        # A title with tabs may fit too, but it names no file where the hits do.
        while len(rows) > 1 and _names_file(rows[-1][1]) > _names_file(rows[0][1]) and titles < 5:
            titles, rows = titles + 1, rows[1:]
        # Under a title, a few lines with tabs may as well be the end of a poem.
        if len(rows) > titles or _names_file(rows[0][1]):
            widest = max(len(cells) for _, cells in rows)
            columns = columns + [f"column_{n + 1}" for n in range(4, widest)]
            padded = (
                NumberedRow(n, zip(columns, chain(c, repeat("")), strict=False)) for n, c in rows
            )
            return Table(file, columns, padded, "\t", has_title=titles > 0) if widest > 3 else None
    return None


def _names_file(cells: list[str]) -> bool:
    return any(map(_FILE_NAME.search, [cells[0], *cells[3:4]]))


def _fits_antconc_3(cells: list[str]) -> bool:
    return len(cells) > 2 and cells[0].strip().isdigit() and bool(cells[2].strip())


def _fits_antconc_4(cells: list[str]) -> bool:
    return len(cells) > 2 and bool(cells[0].strip()) and 0 < len(cells[2].split()) <= LONGEST_HIT


class ContextReader:
    """A row's context as plain text, with the offset of its target where the row gives one."""

    def __init__(self, table: Table) -> None:
        self.has_hits = has_hits(table)
        roles = ("left", "hit", "hit_right", "punctuation", "right", "positions")
        self._columns = {role: table.column(role) for role in roles}
        self._text = None if self.has_hits else table.required("text")

    def hit(self, row: Row) -> str:
        return self._cell(row, "hit") or "".join(
            re.findall(r"^[\w\u0301-]+", self._cell(row, "hit_right"))
        )

    def context(self, row: Row) -> tuple[str, int | None]:
        if self._text:
            return cell(row, self._text), first_position(cell(row, self._columns["positions"]))
        left, hit = self._cell(row, "left"), self._cell(row, "hit") or self._cell(row, "hit_right")
        right = f"{self._cell(row, 'punctuation')} {self._cell(row, 'right')}".strip()
        gap = "" if re.match(r"[,.;:!?…)»]", right) else " "
        start = len(left) + bool(left)
        return _without_source(f"{left} {hit}".lstrip() + gap + right), start

    def _cell(self, row: Row, role: str) -> str:
        return " ".join(_TAG.sub(" ", cell(row, self._columns[role])).split())


def _without_source(text: str) -> str:
    tail = max(len(text) - 500, 0)
    return text[:tail] + _SOURCE.sub("", text[tail:])
