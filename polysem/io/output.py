"""Writing rows in the format of a file's extension. Users' text never becomes a formula."""

import csv
import json
from collections.abc import Iterable
from pathlib import Path
from typing import Any, Protocol, TextIO

from polysem.core.errors import PolysemError
from polysem.io.formulas import marked
from polysem.io.places import check_place
from polysem.io.replacing import loss_in_rewriting as loss_in_rewriting
from polysem.io.replacing import sparing
from polysem.io.tables import JSON_SUFFIXES, ROLES, Row

DELIMITERS = {".tsv": "\t", ".txt": "\t", ".csv": ","}
SUFFIXES = (*DELIMITERS, *JSON_SUFFIXES, ".xlsx")
XLSX_ROWS, XLSX_CELL = 1_048_576, 32_767
SHOWN_GLOSS = 60  # characters
RUSSE = ["context_id", "word", "gold_sense_id", "predict_sense_id", "positions", "context"]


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


class NestedResults(Protocol):
    @property
    def columns(self) -> list[str]: ...
    @property
    def rows(self) -> list[Row]: ...
    @property
    def records(self) -> list[Row]: ...


def write_results(path: Path, results: NestedResults, inputs: Iterable[Path | None]) -> None:
    """The plain `rows`, or to a JSON file the nested `records`. No input is replaced."""
    check_place(path, SUFFIXES, inputs)
    is_json = path.suffix.lower() in JSON_SUFFIXES
    write_table(path, results.columns, results.records if is_json else results.rows)


def write_table(
    path: Path,
    columns: list[str],
    rows: Iterable[Row],
    csv_delimiter: str | None = None,
    origin: str = "",
) -> Path:
    """Returns the file written, which is beside `path` if that has something to lose.

    `csv_delimiter` lets a `.csv` file keep the separator that it came with. A table with labels
    needs the `origin` of its rows to count as an output that can be made again.
    """
    suffix, written = path.suffix.lower(), list[Path]()
    delimiter = (csv_delimiter if suffix == ".csv" else None) or DELIMITERS.get(suffix)
    has_labels = any(name in columns for name in ROLES["predicted"])
    with sparing(path, origin or (None if has_labels else ""), written.append) as partial:
        if suffix == ".xlsx":
            _write_xlsx(partial, columns, rows)
        else:
            _write_text(partial, columns, rows, delimiter)
    return written[0]


def _write_text(path: Path, columns: list[str], rows: Iterable[Row], delimiter: str | None) -> None:
    suffix = path.suffix.lower()
    # Excel reads UTF-8 only after a byte order mark, and semicolons mean Excel.
    with path.open("w", encoding="utf-8-sig" if delimiter == ";" else "utf-8", newline="") as out:
        if not delimiter:
            return _write_array(out, rows) if suffix == ".json" else write_jsonl(out, rows)
        is_exact = delimiter == "\t" and (suffix != ".tsv" or columns[: len(RUSSE)] == RUSSE)
        return write_delimited(out, columns, rows, delimiter, is_exact)


def write_lines(path: Path, lines: Iterable[str]) -> None:
    with sparing(path) as partial, partial.open("w", encoding="utf-8", newline="\n") as out:
        out.writelines(f"{line}\n" for line in lines)


def write_jsonl(out: TextIO, rows: Iterable[Row]) -> None:
    out.writelines(f"{as_json(row)}\n" for row in rows)


def write_delimited(
    out: TextIO, columns: list[str], rows: Iterable[Row], delimiter: str, is_exact: bool = True
) -> None:
    """Tab-separated cells can stay exact, for programs. Otherwise `'` marks a formula as text."""
    writer = csv.writer(
        out, delimiter=delimiter, lineterminator="\n" if delimiter == "\t" else "\r\n"
    )

    def write(values: Iterable[Any]) -> None:
        cells = ["" if value is None else str(_flat(value)) for value in values]
        writer.writerow(
            cells if is_exact and delimiter == "\t" else [marked(c, delimiter) for c in cells]
        )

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
