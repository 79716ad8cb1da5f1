"""Reading users' tables as a stream of rows: TSV, CSV, XLSX and JSONL."""

import csv
import json
import re
import warnings
from collections.abc import Iterable, Iterator, Mapping
from contextlib import closing
from dataclasses import dataclass
from itertools import chain, islice, repeat, starmap
from pathlib import Path
from typing import Any

from polysem.core import arguments
from polysem.core.errors import PolysemError, PolysemWarning
from polysem.io.limits import LARGEST_WORKBOOK, LONGEST_LINE
from polysem.io.packed import DAMAGE, File, members, seekable
from polysem.io.plain import read_lines

Row = dict[str, Any]
Lines = Iterator[tuple[int, list[Any]]]  # cells, with their row's number

SUFFIXES = (".tsv", ".csv", ".xlsx", ".jsonl", ".ndjson")
HEADER_WITHIN = 30  # rows; titles may stand above it
ROLES = {
    "text": ["context", "text", "sentence", "контекст", "текст", "предложение"],
    "word": ["word", "lemma", "target", "слово", "лемма"],
    "pos": ["pos"],
    "language": ["language", "lang", "язык"],
    "id": ["id", "context_id"],
    "positions": ["positions", "indexes_target_token"],
    "gold": ["gold_sense_id"],
    "predicted": ["predict_sense_id"],
    "file": ["file", "filename", "file_name", "path", "файл", "reference"],
    "title": ["title", "название", "заголовок", "source", "document"],
    # A dictionary has these.
    "headword": ["word", "lemma", "headword", "term", "слово", "лемма", "термин"],
    "tag": ["pos", "upos", "part_of_speech", "часть_речи"],
    "sense": ["sense", "sense_id", "значение", "id"],
    "definition": ["definition", "gloss", "meaning", "толкование", "определение"],
    "example": ["example", "examples", "пример", "примеры"],
    # A concordance has these in place of the text.
    "left": ["left", "left_context", "левый_контекст"],
    "hit": ["kwic", "center", "hit", "центр"],
    "hit_right": ["hit_right"],
    "punctuation": ["punct"],
    "right": ["right", "right_context", "правый_контекст"],
}
# What a spreadsheet takes for a formula, also behind white space and the marks that disarm it.
FORMULA = re.compile(r"'*\s*(?:[=@＝＠]|[-+－＋](?![\d.,]*$))")


class NumberedRow(Row):
    """A row with the number that a spreadsheet shows beside it."""

    def __init__(self, number: int, cells: Any) -> None:
        super().__init__(cells)
        self.number = number


@dataclass
class Table:
    path: File
    columns: list[str]
    rows: Iterator[NumberedRow]
    delimiter: str | None = None
    has_title: bool = False  # above the header

    def column(self, role: str) -> str | None:
        """The column with one of the role's names, in any letter case."""
        return next(filter(None, map(self.named, ROLES[role])), None)

    def named(self, name: str) -> str | None:
        return next((column for column in self.columns if _plain(column) == _plain(name)), None)

    def required(self, role: str) -> str:
        if (column := self.column(role)) is None:
            names, found = " or ".join(ROLES[role][:3]), ", ".join(self.columns)[:120]
            raise PolysemError(f"{self.path} has no column named {names}; its header is: {found}")
        return column


def cell(row: Row, column: str | None) -> str:
    value = row.get(column or "")
    return "" if value is None else str(value)


def read_table(path: File) -> Table:
    if path.suffix.lower() in (".jsonl", ".ndjson"):
        rows = read_objects(path)
        return Table(path, list(dict.fromkeys(chain.from_iterable(read_objects(path)))), rows)
    if path.suffix.lower() == ".xlsx":
        return _below_header(path, read_sheet(path), None)
    csv.field_size_limit(LONGEST_LINE)
    head = list(islice(filter(str.strip, read_lines(path)), HEADER_WITHIN))
    delimiter = max(
        "\t,;|",
        key=lambda d: max((_header_score(x.replace('"', "").split(d)) for x in head), default=0),
    )
    return _below_header(path, _delimited(path, delimiter, _quoting(path, delimiter)), delimiter)


def records_of(source: Any) -> Any:
    """A pandas frame's rows as dicts, and anything else as it is."""
    return source.to_dict("records") if hasattr(source, "columns") else source


def table_from(source: Any) -> Table:
    """From a program's pandas frame, or its rows as dicts."""
    rows = []
    for row, name in arguments.many(records_of(source), "the rows"):
        if not isinstance(row, Mapping):
            raise PolysemError(f"{name} must map columns to values, as in {{'context': text}}")
        rows.append({str(k): None if arguments.is_missing(v) else v for k, v in row.items()})
    columns = list(dict.fromkeys(name for row in rows for name in row))
    return Table(Path("the table"), columns, starmap(NumberedRow, enumerate(rows, 1)))


def _plain(name: Any) -> str:
    return re.sub(r"[\s-]+", "_", str(name).strip().lower())


def _header_score(cells: Iterable[Any]) -> int:
    return len({_plain(name) for name in cells} & set(chain(*ROLES.values())))


def _is_empty(value: Any) -> bool:
    return value is None or not str(value).strip()


def _is_filler(cells: list[Any]) -> bool:
    """An empty row, or the fence around a table that was copied from Markdown."""
    is_fence = len(cells) == 1 and bool(re.fullmatch(r"```\w*", str(cells[0])))
    return is_fence or all(map(_is_empty, cells))


def _below_header(path: File, lines: Lines, delimiter: str | None) -> Table:
    lines = (line for line in lines if not _is_filler(line[1]))
    head = list(islice(lines, HEADER_WITHIN))
    if not head:
        raise PolysemError(f"{path} is empty")
    top = max(range(len(head)), key=lambda n: _header_score(head[n][1]))
    header, columns = head[top][1], []
    used = (n for _, cells in head[top:] for n, value in enumerate(cells) if not _is_empty(value))
    for number, value in enumerate(header[: max(used) + 1], 1):
        name = f"column_{number}" if _is_empty(value) else str(value).strip()
        columns.append(f"{name}_{number}" if name in columns else name)

    def rows() -> Iterator[NumberedRow]:
        for number, cells in chain(head[top + 1 :], lines):
            if not all(map(_is_empty, cells[len(columns) :])):
                raise PolysemError(
                    f"{path}, row {number}: more cells than the header's {len(columns)}; name "
                    "every column, and put a cell that holds the separator in double quotes"
                )
            if cells != header or len(columns) == 1:  # joined files repeat their header
                yield NumberedRow(number, zip(columns, chain(cells, repeat(None)), strict=False))

    return Table(path, columns, rows(), delimiter, has_title=top > 0)


def _quoting(path: File, delimiter: str) -> Any:
    """Tab-separated files come with CSV quoting, as RUSSE's, or with quotes as plain text."""
    if delimiter == "\t":
        try:
            for _, cells in _delimited(path, delimiter, csv.QUOTE_MINIMAL):
                if any("\t" in value and "\n" in value for value in cells):  # rows swallowed
                    return csv.QUOTE_NONE
        except PolysemError:
            return csv.QUOTE_NONE
    return csv.QUOTE_MINIMAL


def _delimited(path: File, delimiter: str, quoting: Any) -> Lines:
    """Outside tab-separated files, a `'` before a formula only marks it as text."""
    reader = csv.reader(read_lines(path), delimiter=delimiter, quoting=quoting, strict=True)
    number = 0
    try:
        for number, cells in enumerate(reader, 1):
            marks = (delimiter != "\t" and c[:1] == "'" and bool(FORMULA.match(c)) for c in cells)
            yield number, [value[mark:] for value, mark in zip(cells, marks, strict=True)]
    except csv.Error as error:
        raise PolysemError(f"{path}, row {number + 1}: broken double quotes ({error})") from None


def read_sheet(path: File) -> Lines:
    """The first sheet that has a known column. With defusedxml, openpyxl refuses entities."""
    from openpyxl import load_workbook

    def has_header(sheet: Any) -> bool:
        sheet.reset_dimensions()  # some programs record a wrong size
        return any(map(_header_score, islice(sheet.values, 10 * HEADER_WITHIN)))

    with members(path, LARGEST_WORKBOOK, "an XLSX workbook"):
        source = seekable(path)
    try:
        with closing(load_workbook(source, read_only=True, data_only=True)) as book:
            sheet, *others = [*filter(has_header, book.worksheets)] or book.worksheets[:1]
            if others:
                names = ", ".join(other.title for other in others)
                message = f"{path}: only the sheet {sheet.title} is read, and not {names}"
                warnings.warn(message, PolysemWarning, stacklevel=2)
            yield from enumerate(map(list, sheet.values), 1)
    except (*DAMAGE, KeyError, SyntaxError, ValueError) as error:
        cause = error.__cause__ or error
        raise PolysemError(f"{path} is not an XLSX workbook that can be read: {cause}") from None


def read_objects(path: File) -> Iterator[NumberedRow]:
    for number, line in enumerate(read_lines(path), 1):
        try:
            if line.strip():
                yield NumberedRow(number, {**json.loads(line)})
        except (ValueError, TypeError, RecursionError):
            raise PolysemError(f"{path}, line {number}: expected one JSON object a line") from None
