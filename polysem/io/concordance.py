"""Tables of contexts, also as concordancers export them, with the hit in a column of its own."""

import re
from pathlib import Path

from polysem.core.errors import PolysemError
from polysem.io.limits import LARGEST_TABLE, check_file
from polysem.io.plain import read_lines
from polysem.io.tables import Row, Table, cell, read_table

ANTCONC_4, ANTCONC_3 = ["file", "left", "hit", "right"], ["number", "left", "hit_right", "file"]
LONGEST_HIT = 4  # words
_TAG = re.compile(r"</?[a-z][\w-]*(?:\s[^<>]*)?/?>", re.IGNORECASE)
# The Russian National Corpus ends a context with its source and the state of its annotation.
_SOURCE = re.compile(r"(?:\s*\[[^][]*\d{4}[^][]*\])?(?:\s*\[омонимия[^][]*\])*(?:\s*←…→)?\s*$")


def read_contexts(path: Path) -> Table | None:
    """None for a `.txt` file that is running text."""
    check_file(path, LARGEST_TABLE)
    is_plain = path.suffix.lower() in (".txt", ".text", ".md")
    try:
        table = read_table(path)
    except PolysemError:
        if not is_plain or not path.stat().st_size:
            raise
        return None
    if table.column("text") or has_hits(table):
        return table
    if path.suffix.lower() != ".xlsx" and (antconc := _read_antconc(path)):
        return antconc
    return None if is_plain else table


def first_position(positions: str) -> int | None:
    """Only starts can be trusted: ends are inclusive in some rows and exclusive in others."""
    return min(map(int, re.findall(r"(\d+)\s*[-:]\s*\d+", positions)), default=None)


def has_hits(table: Table) -> bool:
    return bool(table.column("left") and (table.column("hit") or table.column("hit_right")))


def _read_antconc(path: Path) -> Table | None:
    """It writes no header and no quotes. Lines without a tab above the first hit are a title."""
    lines = [line.rstrip("\r\n").split("\t") for line in read_lines(path) if line.strip()]
    rows = lines[next((n for n, cells in enumerate(lines) if len(cells) > 3), len(lines)) :]
    if not rows or any(len(cells) < 3 for cells in rows):
        return None
    if all(cells[0].strip().isdigit() for cells in rows):
        columns = ANTCONC_3
    elif all(0 < len(cells[2].split()) <= LONGEST_HIT for cells in rows):
        columns = ANTCONC_4
    else:
        return None
    columns = columns + [f"column_{n + 1}" for n in range(4, max(map(len, rows)))]
    padded = (cells + [""] * len(columns) for cells in rows)
    return Table(path, columns, (dict(zip(columns, c, strict=False)) for c in padded), "\t")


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
