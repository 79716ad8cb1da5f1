"""Lists of words, and of words with their scores, as people type and save them."""

import os
import re
from pathlib import Path

from polysem.core.account import Account
from polysem.core.errors import PolysemError
from polysem.io.plain import read_text
from polysem.io.tables import (
    HEADER_WITHIN,
    JSON_SUFFIXES,
    ROLES,
    SUFFIXES,
    Table,
    cell,
    header_score,
    is_filler,
    read_sheet,
    read_table,
)

LARGEST = 10_000_000  # bytes
HEADINGS = ("word", "words", "lemma")  # all else above a lone column is a word, as target is
_SEPARATOR = re.compile(r"[,;\t\r\n]")


def is_list_file(given: str) -> bool:
    return os.path.isfile(given) or bool(re.search(r"/|\.(txt|[tc]sv|xlsx|jsonl?)$", given, re.I))  # noqa: PTH113


def read_words(given: str, account: Account | None = None) -> list[str]:
    """A list with commas, or a file: a table with a word column, or else a plain list.

    `account` is told of each line that is taken for no word.
    """
    account = account or Account()
    if not is_list_file(given):
        words = _SEPARATOR.split(given)
    elif not (path := Path(given)).is_file():
        raise PolysemError(f"{path}: no such file")
    elif table := _headed(path):
        words = [cell(row, table.column("word")) for row in table.rows]
        account.pass_over("line", f"the header of {path.name}", [", ".join(table.columns)])
        del table.account.read["row"]  # they are words
        account.add(table.account)
    else:
        rows = _cells(path, account)
        if rows[1:] and " ".join(rows[0]).lower() in HEADINGS:
            account.pass_over("line", f"the header of {path.name}", rows.pop(0))
        # Beside a number, as in a list of frequencies or scores, only the word counts.
        words = [word for row in rows for word in row if len(row) == 1 or _number(word) is None]
    if not (words := [word.strip() for word in words if word.strip()]):
        raise PolysemError(f"--words {given} names no word")
    return words


def _headed(path: Path) -> Table | None:
    """The file as a table, where more than one word shows that it has a header."""
    if path.suffix.lower() in JSON_SUFFIXES:
        (table := read_table(path)).required("word")
        return table
    first, *below = _cells(path, Account())[:HEADER_WITHIN] or [[]]
    for cells in [first, *below][: len(below)]:
        names = {name.lower() for name in cells}
        if len(cells) > 1 and names & {*ROLES["word"]} and all(_number(x) is None for x in cells):
            has_data = any(_number(x) is not None or x.count(" ") > 2 for x in below[-1])
            is_named = path.suffix.lower() in SUFFIXES and names & {*HEADINGS}
            if has_data or is_named or header_score(names - {*ROLES["word"]}):
                table = read_table(path)
                return table if table.column("word") else None
    return None


def read_scores(
    path: Path, names: list[str], account: Account | None = None
) -> dict[str, float | None]:
    """Each word's score: from the first column of `names` that the table has, or from lines of a
    word and a number.
    """
    account, table = account or Account(), _headed(path)
    if table and (word := table.column("word")):
        others = [column for column in table.columns if column != word]
        column = next(
            filter(None, map(table.named, names)), others[0] if len(others) == 1 else None
        )
        if not column:
            raise PolysemError(f"{path} has no column named {' or '.join(names)}: give --column")
        lines = [(row.number, cell(row, word), cell(row, column)) for row in table.rows]
        del table.account.read["row"]  # they are words
        account.add(table.account)
    else:
        rows = _cells(path, account, r"[;\t]|(?<!\d),| +(?=[-\d.,]+$)")
        top = next((n for n, row in enumerate(rows) if _number(row[-1]) is not None), 0)
        account.pass_over("line", f"above the scores of {path.name}", map(" ".join, rows[:top]))
        rows = rows[top:]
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


def _cells(path: Path, account: Account, separator: str = _SEPARATOR.pattern) -> list[list[str]]:
    if path.suffix.lower() == ".xlsx":
        rows = [
            ["" if value is None else str(value) for value in row]
            for _, row in read_sheet(path, account)
        ]
    else:
        rows = [re.split(separator, line) for line in read_text(path, LARGEST).splitlines()]
    rows = [[value.strip(' "') for value in row if value.strip(' "')] for row in rows]
    rows = [row for row in rows if not is_filler(row) and row != ["sep="]]
    comments = [" ".join(row) for row in rows if row and row[0].startswith("#")]
    account.pass_over("line", f"a comment in {path.name}", comments)
    return [row for row in rows if row and not row[0].startswith("#")]


def _number(text: str) -> float | None:
    text = text.replace("−", "-")
    is_number = re.fullmatch(r"[-+]?(\d+[.,]?\d*|\.\d+)(e[-+]?\d+)?", text.strip(), re.I)
    return float(text.replace(",", ".")) if is_number else None
