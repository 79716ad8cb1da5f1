"""Reading users' tables as a stream of rows: TSV, CSV, XLSX, JSONL and JSON."""

import csv
import json
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from contextlib import closing
from dataclasses import dataclass, field
from itertools import chain, islice, repeat, starmap
from pathlib import Path
from types import MappingProxyType
from typing import Any

from polysem.core import arguments
from polysem.core.account import Account
from polysem.core.errors import PolysemError
from polysem.io.decoding import HEAD_BYTES, decoded
from polysem.io.formulas import unmarked
from polysem.io.limits import LARGEST_TABLE, LARGEST_WORKBOOK, LONGEST_LINE, check_rows
from polysem.io.packed import DAMAGE, File, members, opened, seekable
from polysem.io.plain import read_lines, read_text

Row = dict[str, Any]
Lines = Iterator[tuple[int, list[Any]]]  # cells, with their row's number
Aliases = Mapping[str, str]  # the column that the user names for a role

NO_ALIASES: Aliases = MappingProxyType({})
JSON_LINES = ".jsonl", ".ndjson"
JSON_SUFFIXES = (*JSON_LINES, ".json")
SUFFIXES = (".tsv", ".csv", ".xlsx", *JSON_LINES)
HEADER_WITHIN = 30  # rows; titles may stand above it
ROLES = {
    "text": [
        *["context", "text", "sentence", "контекст", "текст", "предложение"],
        *["kontext", "satz", "beleg"],
    ],
    "word": ["word", "lemma", "target", "слово", "лемма", "wort", "stichwort"],
    "pos": ["pos"],
    "language": ["language", "lang", "язык"],
    "id": ["id", "context_id"],
    "positions": ["positions", "indexes_target_token"],
    "gold": ["gold_sense_id"],
    "predicted": ["predict_sense_id"],
    "file": ["file", "filename", "file_name", "path", "файл", "reference"],
    "title": ["title", "название", "заголовок", "source", "document", "docname", "text_id"],
    # A dictionary has these.
    "headword": ["word", "lemma", "headword", "term", "слово", "лемма", "термин"],
    "tag": ["pos", "upos", "part_of_speech", "часть_речи"],
    "sense": ["sense", "sense_id", "значение", "id"],
    "definition": ["definition", "gloss", "meaning", "толкование", "определение"],
    "example": ["example", "examples", "пример", "примеры"],
    # A concordance has these in place of the text.
    "left": ["left", "left_context", "левый_контекст", "context_before", "pre", "links"],
    "hit": ["kwic", "center", "hit", "центр", "query_item", "keyword", "node", "treffer"],
    "hit_right": ["hit_right"],
    "punctuation": ["punct"],
    "right": ["right", "right_context", "правый_контекст", "context_after", "post", "rechts"],
}


class NumberedRow(Row):
    """A row with the number that a spreadsheet shows beside it."""

    def __init__(self, number: int, cells: Any) -> None:
        super().__init__(cells)
        self.number = number


@dataclass
class Table:
    """`account` has the sheets and rows that were read, and is whole once `rows` has ended."""

    path: File
    columns: list[str]
    rows: Iterator[NumberedRow]
    delimiter: str | None = None
    has_title: bool = False  # above the header
    aliases: Aliases = field(default_factory=dict)
    account: Account = field(default_factory=Account)

    def __post_init__(self) -> None:
        self.rows = _counted(self.rows, self.account)
        for name in self.aliases.values():
            if self.named(name) is None:
                raise self.lacks(name)

    def column(self, role: str) -> str | None:
        """The column that the user names, or that has one of the role's names, in any case."""
        if role in self.aliases:
            return self.named(self.aliases[role])
        taken = [None, *map(self.named, self.aliases.values())]
        return next((found for found in map(self.named, ROLES[role]) if found not in taken), None)

    def named(self, name: str) -> str | None:
        return next((column for column in self.columns if _plain(column) == _plain(name)), None)

    def required(self, role: str) -> str:
        if (column := self.column(role)) is None:
            advice = "; --text-column and --word-column name others" * (role == "text")
            raise self.lacks(" or ".join(ROLES[role][:3]), advice)
        return column

    def lacks(self, names: str, advice: str = "") -> PolysemError:
        found = ", ".join(name[:40] for name in self.columns[:50])
        return PolysemError(
            f"{self.path} has no column named {names}; its header is: {found}{advice}"
        )


def _counted(rows: Iterator[NumberedRow], account: Account) -> Iterator[NumberedRow]:
    for row in rows:
        account.read["row"] += 1
        yield row


def aliases_of(text_column: str | None = None, word_column: str | None = None) -> Aliases:
    given = {"text": text_column, "word": word_column}
    return {k: arguments.word(v, f"{k}_column") for k, v in given.items() if v is not None}


def cell(row: Row, column: str | None) -> str:
    value = row.get(column or "")
    return "" if value is None else str(value)


def is_table(file: File) -> bool:
    """By its extension. A `.json` file is one if it holds an array, and an inventory does not."""
    if file.suffix.lower() != ".json":
        return file.suffix.lower() in SUFFIXES
    with opened(file) as stream:
        return decoded(stream.read(HEAD_BYTES), file).lstrip().startswith("[")


def read_table(path: File, aliases: Aliases = NO_ALIASES) -> Table:
    account = Account()
    if path.suffix.lower() == ".json":
        return table_from(_read_array(path), aliases, path)
    if path.suffix.lower() in JSON_LINES:
        columns = list(dict.fromkeys(chain.from_iterable(read_objects(path))))
        return Table(path, columns, read_objects(path), aliases=aliases)
    if path.suffix.lower() == ".xlsx":
        return _below_header(path, read_sheet(path, account, aliases), None, aliases, account)
    delimiter = delimiter_of(path, aliases)
    lines = _delimited(path, delimiter, _quoting(path, delimiter))
    return _below_header(path, lines, delimiter, aliases, account)


def delimiter_of(path: File, aliases: Aliases = NO_ALIASES) -> str:
    """The one that shows most known columns, or else the one that most lines have."""
    csv.field_size_limit(LONGEST_LINE)
    head = list(islice(filter(str.strip, read_lines(path)), HEADER_WITHIN))

    def known(delimiter: str) -> int:
        rows = (line.replace('"', "").split(delimiter) for line in head)
        return max((header_score(cells, aliases) for cells in rows), default=0)

    best = max("\t,;|", key=known)
    if known(best) or path.suffix.lower() != ".csv":
        return best
    return max("\t;,|", key=lambda delimiter: sum(delimiter in line for line in head))


def records_of(source: Any) -> Any:
    """A pandas frame's rows as dicts, and anything else as it is."""
    return source.to_dict("records") if hasattr(source, "columns") else source


def table_from(source: Any, aliases: Aliases = NO_ALIASES, path: File | None = None) -> Table:
    """From a program's pandas frame, or its rows as dicts."""
    rows = []
    for row, name in arguments.many(records_of(source), "the rows"):
        if not isinstance(row, Mapping):
            raise PolysemError(f"{name} must map columns to values, as in {{'context': text}}")
        rows.append({str(k): None if arguments.is_missing(v) else v for k, v in row.items()})
    columns = list(dict.fromkeys(name for row in rows for name in row))
    numbered = starmap(NumberedRow, enumerate(rows, 1))
    return Table(path or Path("the table"), columns, numbered, aliases=aliases)


def _plain(name: Any) -> str:
    return re.sub(r"[\s-]+", "_", str(name).strip().lower())


def header_score(cells: Iterable[Any], aliases: Aliases = NO_ALIASES) -> int:
    """How many known columns a row names. One that the user names counts twice."""
    names, given = set(map(_plain, cells)), set(map(_plain, aliases.values()))
    return len(names & {*chain(*ROLES.values()), *given}) + len(names & given)


def header_place(head: list[list[Any]], aliases: Aliases = NO_ALIASES) -> int:
    """The row that names most known columns, or else the first that is as full as most are.

    One such name beside a sentence is a word of the data, such as target.
    """
    scores = [header_score(cells, aliases) for cells in head]
    scores = [
        0 if score == 1 and n and any(map(_is_sentence, head[n])) else score
        for n, score in enumerate(scores)
    ]
    if any(scores):
        return scores.index(max(scores))
    widths = [len(cells) - sum(map(_is_empty, cells)) for cells in head]
    [(usual, _)] = Counter(widths).most_common(1)
    return next(n for n, width in enumerate(widths) if width >= usual - (usual > 2))


def is_label(value: Any) -> bool:
    """Whether a cell could name a column."""
    return bool(re.search(r"[^\W\d]|[#№]", str(value))) and not _is_sentence(value)


def _is_sentence(value: Any) -> bool:
    words = str(value).split()
    return len(words) > 4 or (len(words) > 2 and words[-1][-1] in ".!?")


def _is_empty(value: Any) -> bool:
    return value is None or not str(value).strip()


def is_filler(cells: list[Any]) -> bool:
    """An empty row, or the fence around a table that was copied from Markdown."""
    is_fence = len(cells) == 1 and bool(re.fullmatch(r"```\w*", str(cells[0])))
    return is_fence or all(map(_is_empty, cells))


def _below_header(
    path: File, lines: Lines, delimiter: str | None, aliases: Aliases, account: Account
) -> Table:
    lines = (line for line in lines if not is_filler(line[1]))
    head = list(islice(lines, HEADER_WITHIN))
    if not head:
        raise PolysemError(f"{path} is empty")
    top = header_place([cells for _, cells in head], aliases)
    account.pass_over("title row", "above the header", (number for number, _ in head[:top]))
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
            else:
                account.pass_over("header row", "the header again", [number])

    return Table(path, columns, rows(), delimiter, top > 0, aliases, account)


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
    """In a file that spreadsheets open, a `'` before a formula only marks it as text."""
    reader = csv.reader(read_lines(path), delimiter=delimiter, quoting=quoting, strict=True)
    number, is_marked = 0, delimiter != "\t" or path.suffix.lower() == ".tsv"
    try:
        for number, cells in enumerate(reader, 1):
            yield number, [unmarked(c, delimiter) for c in cells] if is_marked else cells
    except csv.Error as error:
        raise PolysemError(f"{path}, row {number + 1}: broken double quotes ({error})") from None


def read_sheet(path: File, account: Account, aliases: Aliases = NO_ALIASES) -> Lines:
    """The first sheet that has a known column. With defusedxml, openpyxl refuses entities."""
    from openpyxl import load_workbook
    from openpyxl.utils.escape import unescape

    def rank(sheet: Any) -> tuple[bool, bool, bool]:
        sheet.reset_dimensions()  # some programs record a wrong size
        head = list(islice(sheet.values, 10 * HEADER_WITHIN))
        is_named = any(header_score(row, aliases) > header_score(row) for row in head)
        return is_named, any(map(header_score, head)), not all(map(_is_empty, chain(*head)))

    with members(path, LARGEST_WORKBOOK, "an XLSX workbook"):
        source = seekable(path)
    try:
        with closing(load_workbook(source, read_only=True, data_only=True)) as book:
            ranks = {sheet: rank(sheet) for sheet in book.worksheets}
            sheet = max(ranks, key=ranks.__getitem__)
            others = [other.title for other in ranks if other is not sheet and any(ranks[other])]
            account.read["sheet"] += 1
            account.pass_over("sheet", f"only the sheet {sheet.title} is read", others)
            for number, values in enumerate(sheet.values, 1):
                yield number, [unescape(x) if isinstance(x, str) else x for x in values]
    except (*DAMAGE, KeyError, SyntaxError, ValueError) as error:
        cause = error.__cause__ or error
        raise PolysemError(f"{path} is not an XLSX workbook that can be read: {cause}") from None


def _read_array(path: File) -> list[Row]:
    try:
        rows = json.loads(read_text(path, LARGEST_TABLE))
    except (ValueError, RecursionError) as error:
        raise PolysemError(f"{path} is not JSON: {error}") from None
    if not isinstance(rows, list) or not all(isinstance(row, dict) for row in rows):
        raise PolysemError(f"{path} is no table: expected an array with one object a row")
    check_rows(path, len(rows))
    return rows


def read_objects(path: File) -> Iterator[NumberedRow]:
    for number, line in enumerate(read_lines(path), 1):
        try:
            if line.strip():
                yield NumberedRow(number, {**json.loads(line)})
        except (ValueError, TypeError, RecursionError):
            raise PolysemError(f"{path}, line {number}: expected one JSON object a line") from None
