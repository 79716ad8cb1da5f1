"""Lists of words, and of words with their scores, as people type and save them."""

import os
import re
from pathlib import Path

from polysem.core.errors import PolysemError
from polysem.io.plain import read_text
from polysem.io.tables import ROLES, SUFFIXES, cell, read_sheet, read_table

LARGEST = 10_000_000  # bytes
_SEPARATOR = re.compile(r"[,;\t\r\n]")


def is_list_file(given: str) -> bool:
    return os.path.isfile(given) or bool(re.search(r"/|\.(txt|[tc]sv|xlsx|jsonl)$", given, re.I))  # noqa: PTH113


def read_words(given: str) -> list[str]:
    """A list with commas, or a file: a table with a word column, or else a plain list."""
    if not is_list_file(given):
        words = _SEPARATOR.split(given)
    elif not (path := Path(given)).is_file():
        raise PolysemError(f"{path}: no such file")
    elif path.suffix.lower() in SUFFIXES and (column := (table := read_table(path)).column("word")):
        words = [cell(row, column) for row in table.rows]
    else:
        rows = _cells(path)
        # Beside a number, as in a list of frequencies or scores, only the word counts.
        words = [word for row in rows for word in row if _number(word) is None]
        words = words[1:] if words[:1] and words[0].lower() in (*ROLES["word"], "words") else words
    if not (words := [word.strip() for word in words if word.strip()]):
        raise PolysemError(f"--words {given} names no word")
    return words


def read_scores(path: Path, names: list[str]) -> dict[str, float | None]:
    """Each word's score: from the first column of `names` that the table has, or from lines of a
    word and a number.
    """
    table = read_table(path) if path.suffix.lower() in SUFFIXES else None
    if table and (word := table.column("word")):
        others = [column for column in table.columns if column != word]
        column = next(
            filter(None, map(table.named, names)), others[0] if len(others) == 1 else None
        )
        if not column:
            raise PolysemError(f"{path} has no column named {' or '.join(names)}: give --column")
        lines = [(row.number, cell(row, word), cell(row, column)) for row in table.rows]
    else:
        rows = _cells(path, r"[;\t]|(?<!\d),| +(?=[-\d.,]+$)")
        rows = rows[next((n for n, row in enumerate(rows) if _number(row[-1]) is not None), 0) :]
        if any(len(row) != 2 for row in rows):
            raise PolysemError(
                f"{path} needs a header with a word column, or a word and one score a line"
            )
        lines = [(number, row[0], row[1]) for number, row in enumerate(rows, 1)]
    scores: dict[str, float | None] = {}
    for number, name, value in (line for line in lines if line[1].strip()):
        if value.strip().lower() not in ("", "nan", "na", "n/a") and _number(value) is None:
            raise PolysemError(f"{path}, row {number}: {value!r} is no number")
        if scores.setdefault(name.strip().casefold(), _number(value)) != _number(value):
            raise PolysemError(f"{path} has two scores for {name}")
    return scores


def _cells(path: Path, separator: str = _SEPARATOR.pattern) -> list[list[str]]:
    if path.suffix.lower() == ".xlsx":
        rows = [
            ["" if value is None else str(value) for value in row] for _, row in read_sheet(path)
        ]
    else:
        rows = [re.split(separator, line) for line in read_text(path, LARGEST).splitlines()]
    rows = [[value.strip(' "') for value in row if value.strip(' "')] for row in rows]
    return [row for row in rows if row and not row[0].startswith("#")]


def _number(text: str) -> float | None:
    text = text.replace("−", "-")
    is_number = re.fullmatch(r"[-+]?(\d+[.,]?\d*|\.\d+)(e[-+]?\d+)?", text.strip(), re.I)
    return float(text.replace(",", ".")) if is_number else None
