"""Texts to disambiguate, streamed from files, folders and standard input."""

import sys
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from polysem.core.errors import PolysemError
from polysem.io import tables
from polysem.io.plain import checked_lines, read_lines
from polysem.io.tables import cell, read_table

SUFFIXES = (".txt", ".text", ".md", *tables.SUFFIXES)
NOT_TEXT = (".pdf", ".doc", ".docx", ".odt", ".rtf", ".xls", ".ods", ".zip", ".gz", ".json")
PART_CHARACTERS = 20_000  # a longer paragraph is parted at a line's end


@dataclass(frozen=True)
class Document:
    """A table's row, or a paragraph that starts at `offset` of its file."""

    text: str
    labels: dict[str, Any]  # `file` and `id`, as far as they apply
    offset: int = 0
    word: str | None = None
    pos: str | None = None
    is_row: bool = False


def input_files(path: Path, output: Path | None) -> list[Path]:
    if not path.is_dir():
        if path.suffix.lower() in NOT_TEXT:
            raise PolysemError(f"{path}: save it as one of {', '.join(SUFFIXES)}")
        return [path]
    files = [
        file
        for file in sorted(path.rglob("*"))
        if file.suffix.lower() in SUFFIXES
        and file.is_file()
        and not any(part.startswith((".", "~$")) for part in file.relative_to(path).parts)
        and not (output and output.exists() and file.samefile(output))
    ]
    if not files:
        raise PolysemError(f"{path} holds no {', '.join(SUFFIXES)} files")
    return files


def read_documents(path: Path, labels: dict[str, Any]) -> Iterator[Document]:
    if path.suffix.lower() not in tables.SUFFIXES:
        yield from _paragraphs(read_lines(path), labels, path)
        return
    table = read_table(path)
    text, name, word, pos = table.required("text"), *map(table.column, ("id", "word", "pos"))
    for number, row in enumerate(table.rows, 1):
        row_labels = {**labels, "id": row.get(name) if name else number}
        target = cell(row, word).strip() or None, cell(row, pos).strip() or None
        yield Document(cell(row, text), row_labels, 0, *target, is_row=True)


def read_standard_input() -> Iterator[Document]:
    with open(sys.stdin.fileno(), encoding="utf-8", newline="", closefd=False) as file:
        yield from _paragraphs(checked_lines(file, "standard input"), {}, "standard input")


def _paragraphs(lines: Iterable[str], labels: dict[str, Any], name: object) -> Iterator[Document]:
    text, offset = "", 0
    for line in lines:
        if "\0" in line:
            raise PolysemError(f"{name} is not text")
        text += line
        if line.isspace() or len(text) > PART_CHARACTERS:
            yield Document(text, labels, offset)
            text, offset = "", offset + len(text)
    if text:
        yield Document(text, labels, offset)
