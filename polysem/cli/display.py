"""Results on standard output, and notes on standard error."""

import re
import sys
from collections.abc import Iterable
from typing import Any

from polysem.core.account import Account
from polysem.core.batching import in_groups

PAGE_ROWS = 500


def note(message: str) -> None:
    print(message, file=sys.stderr)


def show_account(account: Account) -> None:
    """How every command that reads files ends."""
    for line in account.lines():
        note(line)


def show_rows(
    columns: list[str],
    rows: Iterable[dict[str, Any]],
    as_json: bool = False,
    is_asked: bool = False,
) -> None:
    """A table for a terminal, unless JSON `is_asked` for. A pipe gets JSON lines, or cells."""
    from polysem.io.output import write_delimited, write_jsonl

    if sys.stdout.isatty() and not is_asked:
        show_table(columns, rows)
    elif as_json:
        write_jsonl(sys.stdout, rows)
    else:
        write_delimited(sys.stdout, columns, rows, "\t")


def show_table(columns: list[str], rows: Iterable[dict[str, Any]]) -> None:
    """A table for a terminal, a page at a time. Users' text is no markup and no control code."""
    from rich import box
    from rich.console import Console
    from rich.table import Column, Table
    from rich.text import Text

    def text(value: Any) -> Text:
        return Text(re.sub(r"[\x00-\x1f\x7f-\x9f]+", " ", "" if value is None else str(value)))

    for page in in_groups(rows, lambda _: 1, PAGE_ROWS):
        table = Table(*(Column(text(c), overflow="fold") for c in columns), box=box.SIMPLE_HEAD)
        table.collapse_padding, table.pad_edge, table.show_edge = True, False, False
        for row in page:
            table.add_row(*(text(row.get(column)) for column in columns))
        Console().print(table)
