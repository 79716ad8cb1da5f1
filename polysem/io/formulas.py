"""The leading `'` that makes a spreadsheet show a cell as text, and not run it."""

import re

# What a spreadsheet takes for a formula, also behind white space and the marks that disarm it.
_IN_CSV = re.compile(r"'*\s*(?:[=@＝＠]|[-+－＋](?![\d.,]*$))")
# Programs read a .tsv file too, so there it is only what could call a function or a program.
_IN_TSV = re.compile(r"'*(?:=|[-+@].*?(?:[^\W\d][\d.]*\(|\|))", re.DOTALL)


def marked(cell: str, delimiter: str) -> str:
    return f"'{cell}" if (_IN_TSV if delimiter == "\t" else _IN_CSV).match(cell) else cell


def unmarked(cell: str, delimiter: str) -> str:
    return cell[1:] if cell[:1] == "'" and marked(cell[1:], delimiter) == cell else cell
