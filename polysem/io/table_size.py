"""Refusing a table that is too large to hold, before any of its rows is parsed."""

import csv
import re
from collections.abc import Iterable, Iterator
from itertools import islice

from polysem.io import limits
from polysem.io.packed import File, check_file, members, opened
from polysem.io.plain import read_lines
from polysem.io.tables import (
    HEADER_WITHIN,
    JSON_LINES,
    SUFFIXES,
    delimiter_of,
    header_place,
    header_score,
)

_FILLED_ROW = re.compile(rb"</(?:v|is)></c></row>")


def check_table(file: File) -> None:
    """Under another extension it may be prose, whose lines count only below a header."""
    check_file(file, limits.LARGEST_TABLE)
    if file.suffix.lower() == ".xlsx":
        _check_sheets(file)
        return
    if file.suffix.lower() == ".json":  # its lines are no rows
        return
    size = feeds = returns = 0
    is_counted = False
    for block in _blocks(file):
        limits.check_bytes(file, size := size + len(block), limits.LARGEST_TABLE)
        feeds, returns = feeds + block.count(b"\n"), returns + block.count(b"\r")
        if max(feeds, returns) >= limits.MOST_ROWS and not is_counted:
            limits.check_rows(file, _rows(file))
            is_counted = True


def _blocks(file: File) -> Iterator[bytes]:
    with opened(file) as stream:
        while block := stream.read(1 << 20):
            yield block


def _check_sheets(file: File) -> None:
    with members(file, limits.LARGEST_WORKBOOK, "an XLSX workbook") as parts:
        for sheet in (part for name, part in parts.items() if name.startswith("xl/worksheets/")):
            rows = -1  # the header
            for block in _blocks(sheet):
                limits.check_rows(file, rows := rows + len(_FILLED_ROW.findall(block)))


def _rows(file: File) -> int:
    """Up to just past the limit. A quoted cell may have several lines."""
    if file.suffix.lower() in JSON_LINES:
        return _count(line for line in read_lines(file) if line.strip())
    rows = filter(any, csv.reader(read_lines(file), delimiter=delimiter_of(file)))
    try:
        head = list(islice(rows, HEADER_WITHIN))
        top = header_place(head) if head else 0
        is_table = head and (file.suffix.lower() in SUFFIXES or header_score(head[top]) > 1)
        return len(head) - top - 1 + _count(rows) if is_table else 0
    except csv.Error:  # the reader of tables names the row
        return 0


def _count(rows: Iterable[object]) -> int:
    return sum(1 for _ in islice(rows, limits.MOST_ROWS + 1))
