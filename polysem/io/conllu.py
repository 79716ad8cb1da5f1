"""CoNLL-U: its words as uses, and its own lines back with their senses."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby

from polysem.core.errors import PolysemError
from polysem.core.use import Use
from polysem.io.packed import File
from polysem.io.plain import read_lines

SUFFIXES = (".conllu", ".conll")
_ID = re.compile(r"(\d+)(?:([-.])(\d+))?")


@dataclass(frozen=True)
class Parsed:
    """A sentence. A use's `id` is the number of its line, and its `pos` the tag as it is given."""

    name: str
    text: str
    uses: list[Use]


def read_sentences(file: File) -> Iterator[Parsed]:
    blocks = groupby(enumerate(read_lines(file), 1), lambda line: bool(line[1].strip()))
    for number, lines in enumerate((list(lines) for has_text, lines in blocks if has_text), 1):
        yield _sentence(lines, str(number), file)


def _sentence(lines: list[tuple[int, str]], name: str, file: File) -> Parsed:
    """The words of a contraction, as di and il of del, share its span."""
    text, words, joint, span = "", [], 0, (0, 0)
    for number, line in lines:
        if line.startswith("#"):
            name = found[1] if (found := re.match(r"#\s*sent_id\s*=\s*(.*\S)", line)) else name
            continue
        cells = line.rstrip("\r\n").split("\t")
        if len(cells) != 10 or not (place := _ID.fullmatch(cells[0].strip())):
            raise PolysemError(f"{file}, line {number}: CoNLL-U has ten columns, parted by tabs")
        if place[2] == ".":  # an empty node
            continue
        if int(place[1]) > joint:
            span, joint = (len(text), len(text) + len(cells[1])), int(place[3] or 0)
            text += cells[1] + " " * ("SpaceAfter=No" not in cells[9])
        if not place[2]:
            lemma, tag = ("" if value == "_" else value for value in cells[2:4])
            words.append((*span, lemma, tag or None, str(number)))
    return Parsed(name, text.rstrip(), [Use(text.rstrip(), *word) for word in words])


def with_senses(file: File, senses: Iterator[tuple[int, str | None]]) -> Iterator[str]:
    """`senses` has the number of each word's line, in order. An earlier `Sense` is replaced."""
    place, sense = next(senses, (0, None))
    for number, line in enumerate(read_lines(file), 1):
        if number == place:
            line = _with_sense(line, sense) if sense else line
            place, sense = next(senses, (0, None))
        yield line


def _with_sense(line: str, sense: str) -> str:
    head, _, last = (body := line.rstrip("\r\n")).rpartition("\t")
    kept = [item for item in last.split("|") if item not in ("_", "") and item[:6] != "Sense="]
    value = " ".join(sense.replace("|", "\\p").split())  # as Universal Dependencies escapes a bar
    return f"{head}\t{'|'.join([*kept, f'Sense={value}'])}{line[len(body) :]}"
