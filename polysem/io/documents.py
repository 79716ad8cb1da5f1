"""Texts to disambiguate, streamed from files and standard input."""

import sys
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any

from polysem.core.use import Use
from polysem.io import conllu
from polysem.io.packed import File
from polysem.io.plain import checked_lines
from polysem.io.texts import is_plain, prose_lines, read_prose

PART_CHARACTERS = 20_000  # a longer paragraph is parted at a line's end


@dataclass(frozen=True)
class Document:
    """A table's row, or a paragraph that starts at `offset` of its file's text."""

    text: str
    labels: dict[str, Any]  # `file` and `id`, as far as they apply
    offset: int = 0
    word: str | None = None
    pos: str | None = None
    row: str | None = None  # where it stands in its table, for a message
    language: str | None = None
    uses: list[Use] | None = None  # where the file gives its words, with their lemmas and tags


def read_documents(file: File, labels: dict[str, Any]) -> Iterator[Document]:
    if file.suffix.lower() in conllu.SUFFIXES:
        for sentence in conllu.read_sentences(file):
            yield Document(sentence.text, labels | {"id": sentence.name}, uses=sentence.uses)
        return
    yield from _paragraphs(read_prose(file)[0], labels, is_wrapped=is_plain(file))


def read_standard_input() -> Iterator[Document]:
    name, number = "standard input", sys.stdin.fileno()
    with open(number, encoding="utf-8", errors="replace", newline="", closefd=False) as file:
        yield from _paragraphs(prose_lines(checked_lines(file, name), name), {}, is_wrapped=True)


def _paragraphs(
    lines: Iterable[str], labels: dict[str, Any], is_wrapped: bool
) -> Iterator[Document]:
    """A wrapped paragraph ends at a blank line, and any other with its line."""
    text, offset = "", 0
    for line in lines:
        text += line
        is_broken = line.rstrip().endswith(("-", "‐", "¬", "\u00ad"))
        most = PART_CHARACTERS * (2 if is_broken else is_wrapped)
        if line.isspace() or len(text) > most:
            yield Document(text, labels, offset)
            text, offset = "", offset + len(text)
    if text:
        yield Document(text, labels, offset)
