"""Writing rows in the format of a file's extension. Users' text never becomes a formula."""

import csv
import json
import re
from collections.abc import Iterable
from contextlib import closing
from itertools import chain
from pathlib import Path
from typing import Any, TextIO

from polysem.core.errors import PolysemError
from polysem.core.files import whole
from polysem.io.packed import members
from polysem.io.plain import DAMAGED, read_lines
from polysem.io.tables import FORMULA, Row, Table

DELIMITERS = {".tsv": "\t", ".txt": "\t", ".csv": ","}
SUFFIXES = (*DELIMITERS, ".jsonl", ".ndjson", ".json", ".xlsx")
XLSX_ROWS, XLSX_CELL = 1_048_576, 32_767
SHOWN_GLOSS = 60  # characters
_PLAIN_PART = re.compile(
    r"[^/]+|(docProps|_rels|xl|xl/_rels|xl/theme)/(?!comments)[^/]+|xl/worksheets/sheet1?\.xml"
)


class Items(list[Any]):
    """A list in JSON, and plain text in a cell. Any other list is a user's, and stays JSON."""

    def __str__(self) -> str:
        return " | ".join(map(str, self))


class Alternatives(Items):
    """Senses as dicts. A cell has each one's key and score, and the start of its gloss."""

    def __str__(self) -> str:
        return " | ".join(map(self._text, self))

    @staticmethod
    def _text(sense: Row) -> str:
        gloss = sense.get("gloss") or ""
        gloss = gloss if len(gloss) <= SHOWN_GLOSS else f"{gloss[:SHOWN_GLOSS].rsplit(' ', 1)[0]}…"
        return f"{sense['sense_key']} ({sense['score']:.4f}) {gloss}".rstrip()


def write_table(
    path: Path, columns: list[str], rows: Iterable[Row], csv_delimiter: str | None = None
) -> None:
    """`csv_delimiter` lets a `.csv` file keep the separator that it came with."""
    suffix = path.suffix.lower()
    delimiter = (csv_delimiter if suffix == ".csv" else None) or DELIMITERS.get(suffix)
    with whole(path) as partial:
        if suffix == ".xlsx":
            return _write_xlsx(partial, columns, rows)
        # Excel reads UTF-8 only after a byte order mark, and semicolons mean Excel.
        encoding = "utf-8-sig" if delimiter == ";" else "utf-8"
        with partial.open("w", encoding=encoding, newline="") as out:
            if delimiter:
                return write_delimited(out, columns, rows, delimiter)
            return _write_array(out, rows) if suffix == ".json" else write_jsonl(out, rows)


def loss_in_rewriting(table: Table, path: Path) -> str | None:
    """What of the table's file would not survive being written back to `path` with its rows."""
    if not isinstance(table.path, Path) or path.suffix.lower() != table.path.suffix.lower():
        return "what it holds"
    if table.has_title:
        return "the rows above its header"
    if path.suffix.lower() == ".xlsx":
        return _loss_in_workbook(path)
    return "its damaged characters" if any(DAMAGED in line for line in read_lines(path)) else None


def _loss_in_workbook(path: Path) -> str | None:
    from openpyxl import load_workbook

    with members(path) as parts:
        if any(not _PLAIN_PART.fullmatch(name) for name in parts):
            return "its other sheets, comments, links or pictures"
    with closing(load_workbook(path, read_only=True)) as book:
        for cell in chain.from_iterable(book.worksheets[0].rows):
            if cell.data_type == "f" or (getattr(cell, "has_style", False) and not cell.is_date):
                return "its formulas or formatting"
    return None


def write_jsonl(out: TextIO, rows: Iterable[Row]) -> None:
    out.writelines(f"{as_json(row)}\n" for row in rows)


def write_delimited(out: TextIO, columns: list[str], rows: Iterable[Row], delimiter: str) -> None:
    """Tab-separated cells stay exact, for programs. In the others, `'` marks a formula as text."""
    writer = csv.writer(
        out, delimiter=delimiter, lineterminator="\n" if delimiter == "\t" else "\r\n"
    )

    def write(values: Iterable[Any]) -> None:
        cells = ["" if value is None else str(_flat(value)) for value in values]
        writer.writerow(f"'{c}" if delimiter != "\t" and FORMULA.match(c) else c for c in cells)

    write(columns)
    for row in rows:
        write(map(row.get, columns))


def as_json(value: Any) -> str:
    return json.dumps(value, ensure_ascii=False, default=str)


def _flat(value: Any) -> Any:
    if isinstance(value, Items):
        return str(value)
    return as_json(value) if isinstance(value, list | dict) else value


def _write_array(out: TextIO, rows: Iterable[Row]) -> None:
    out.write("[")
    out.writelines(f"{',' if number else ''}\n{as_json(row)}" for number, row in enumerate(rows))
    out.write("\n]\n")


def _write_xlsx(path: Path, columns: list[str], rows: Iterable[Row]) -> None:
    from openpyxl import Workbook
    from openpyxl.cell.cell import ILLEGAL_CHARACTERS_RE, WriteOnlyCell

    book = Workbook(write_only=True)
    sheet = book.create_sheet()

    def as_cell(value: Any) -> Any:
        if not isinstance(value, str):
            return value
        if len(value) > XLSX_CELL:
            raise PolysemError(f"XLSX holds {XLSX_CELL:,} characters a cell: write .tsv instead")
        text = WriteOnlyCell(sheet, ILLEGAL_CHARACTERS_RE.sub(" ", value))
        text.data_type = "s"
        return text

    try:
        sheet.append([as_cell(column) for column in columns])
        for number, row in enumerate(rows, 2):
            if number > XLSX_ROWS:
                raise PolysemError(f"XLSX holds {XLSX_ROWS:,} rows: write .tsv instead")
            sheet.append([as_cell(_flat(row.get(column))) for column in columns])
    finally:
        book.save(path)  # also closes the sheet's temporary file
