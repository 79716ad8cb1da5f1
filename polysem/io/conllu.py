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
PARTICLE = "compound:prt"
NO_PARTICLES = ("PRON", "PART")  # some treebanks give that relation to reflexives and the like
_ID = re.compile(r"(\d+)(?:([-.])(\d+))?")


@dataclass(frozen=True)
class Parsed:
    """A sentence. A use's `id` is the number of its line, and its `pos` the tag as it is given.

    A verb's lemma is followed by its particle, as in `geben auf`.
    """

    name: str
    text: str
    uses: list[Use]
    heads: list[int | None]  # each use's, as a place among them
    particles: set[int]  # the places of verbs' particles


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
            words.append((number, span, ["" if value == "_" else value for value in cells]))
    places = {cells[0].strip(): n for n, (_, _, cells) in enumerate(words)}
    heads = [places.get(cells[6]) for _, _, cells in words]
    particles = {
        n for n, (*_, c) in enumerate(words) if c[7] == PARTICLE and c[3] not in NO_PARTICLES
    }
    added = {heads[n]: f" {words[n][2][1].lower()}" for n in particles}
    uses = [
        Use(
            text.rstrip(),
            *span,
            cells[2] and cells[2] + added.get(n, ""),
            cells[3] or None,
            str(line),
        )
        for n, (line, span, cells) in enumerate(words)
    ]
    return Parsed(name, text.rstrip(), uses, heads, particles)


def with_senses(file: File, senses: Iterator[tuple[int, str | None]]) -> Iterator[str]:
    """`senses` has the number of each word's line, in order. An earlier `Sense` is replaced."""
    place, sense = next(senses, (0, None))
    for number, line in enumerate(read_lines(file), 1):
        if number == place:
            line = _with_sense(line, sense) if sense or "Sense=" in line else line
            place, sense = next(senses, (0, None))
        yield line


def _with_sense(line: str, sense: str | None) -> str:
    head, _, last = (body := line.rstrip("\r\n")).rpartition("\t")
    kept = [item for item in last.split("|") if item not in ("_", "") and item[:6] != "Sense="]
    if sense:  # with a bar as Universal Dependencies escapes it
        kept.append("Sense=" + " ".join(sense.replace("|", "\\p").split()))
    return f"{head}\t{'|'.join(kept) or '_'}{line[len(body) :]}"
