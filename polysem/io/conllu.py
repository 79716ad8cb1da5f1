"""CoNLL-U: its words as uses, its documents as texts, and its lines back with their senses."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby
from typing import Any

from polysem.core.errors import PolysemError
from polysem.core.use import Use
from polysem.io.packed import File
from polysem.io.plain import read_lines
from polysem.io.running_text import Book

SUFFIXES = (".conllu", ".conll")
PARTICLE = "compound:prt"
NO_PARTICLES = ("PRON", "PART")  # some treebanks give that relation to reflexives and the like
# Comments that may change within a document, and those that never describe a whole one.
GROUPING = ("author", "title", "genre", "date", "year", "period")
OF_A_SENTENCE = ("sent", "text", "newpar", "translit", "global.", "parallel_id", "s_")
# The columns that are not needed stay as they are written, so that no tagset is refused.
_AS_WRITTEN = dict.fromkeys(["feats", "head", "deps", "misc"], lambda cells, n: cells[n])
Tokens = list[tuple[int, Any]]  # each with the number of its line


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
    for number, (comments, tokens) in enumerate(_blocks(file), 1):
        yield _sentence(tokens, comments.get("sent_id") or str(number))


def read_texts(file: File) -> Iterator[Book]:
    """Each `newdoc` starts a text, whose metadata are the comments that come with it."""
    sentences, metadata = list[str](), dict[str, str]()
    for comments, tokens in _blocks(file):
        is_new = any(key.startswith("newdoc") for key in comments)
        stated = _stated(comments, is_new)
        if is_new or not stated.items() <= metadata.items():
            if sentences:
                yield Book("\n\n".join(sentences), metadata)
            sentences, metadata = [], stated if is_new else metadata | stated
        sentences += [_words(tokens)[0]] if tokens else []
    yield Book("\n\n".join(sentences), metadata)


def _stated(comments: dict[str, str | None], is_new: bool) -> dict[str, str]:
    stated = {}
    for key, value in comments.items():
        name = key.removeprefix("meta::").removeprefix("newdoc").strip(" _")
        is_kept = name.lower() in GROUPING or (is_new and not name.startswith(OF_A_SENTENCE))
        if value and is_kept:
            stated["document" if name in ("id", "") else name] = value
    return stated


def _blocks(file: File) -> Iterator[tuple[dict[str, str | None], Tokens]]:
    """Each sentence's comments and tokens. They are parsed by line, so that a fault has one."""
    from conllu.exceptions import ParseException
    from conllu.parser import (
        DEFAULT_FIELD_PARSERS,
        DEFAULT_FIELDS,
        parse_comment_line,
        parse_line,
    )

    parsers = DEFAULT_FIELD_PARSERS | _AS_WRITTEN
    blocks = groupby(enumerate(read_lines(file), 1), lambda line: bool(line[1].strip()))
    for lines in (lines for has_text, lines in blocks if has_text):
        comments, tokens = dict[str, str | None](), []
        for number, line in lines:
            if line.startswith("#"):
                comments.update(parse_comment_line(line))
                continue
            fault = f"{file}, line {number}: CoNLL-U has ten columns, parted by tabs"
            try:
                token = parse_line(line.strip(" \r\n"), DEFAULT_FIELDS, parsers)
            except ParseException as error:
                raise PolysemError(f"{fault}, and the first is a number ({error})") from None
            if line.count("\t") != 9 or token["id"] is None:
                raise PolysemError(fault)
            tokens.append((number, token))
        yield comments, tokens


def _words(tokens: Tokens) -> tuple[str, list[tuple[int, tuple[int, int], Any]]]:
    """The text, and its words. Those of a contraction, as di and il of del, share its span."""
    text, words, joint, span = "", [], 0, (0, 0)
    for number, token in tokens:
        first, sign, last = token["id"] if isinstance(token["id"], tuple) else (token["id"], "", 0)
        if sign == ".":  # an empty node
            continue
        if first > joint:
            span, joint = (len(text), len(text) + len(token["form"])), last
            text += token["form"] + " " * ("SpaceAfter=No" not in token["misc"])
        if not sign:
            words.append((number, span, token))
    return text.rstrip(), words


def _sentence(tokens: Tokens, name: str) -> Parsed:
    text, words = _words(tokens)
    places = {str(word["id"]): n for n, (*_, word) in enumerate(words)}
    heads = [places.get(word["head"]) for *_, word in words]
    particles = {
        n
        for n, (*_, word) in enumerate(words)
        if word["deprel"] == PARTICLE and word["upos"] not in NO_PARTICLES
    }
    added, uses = {heads[n]: f" {words[n][2]['form'].lower()}" for n in particles}, []
    for n, (line, span, word) in enumerate(words):
        lemma, pos = ("" if word[field] == "_" else word[field] for field in ("lemma", "upos"))
        uses.append(Use(text, *span, lemma and lemma + added.get(n, ""), pos or None, str(line)))
    return Parsed(name, text, uses, heads, particles)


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
