"""SemCor 3.0 in NLTK's XML."""

import re
from collections.abc import Container, Iterator
from pathlib import Path
from typing import NamedTuple

from lxml import etree

from polysem.core.use import Use
from polysem.datasets.keys import KEY_TYPES, key_pos
from polysem.io.xml import parse_xml
from polysem.text.detokenize import detokenize

PENN_TAGS = {"NN": "n", "VB": "v", "JJ": "a", "RB": "r"}


class Token(NamedTuple):
    start: int
    end: int
    pos: str | None  # None for a function word
    name: str | None  # of a name, its kind: person, group, location or other
    key: str | None
    is_checked: bool  # else an automatic tagger gave the part of speech


def read_semcor(folder: Path, known_keys: Container[str]) -> Iterator[tuple[Use, list[str]]]:
    """Yield each tagged word with its sense keys. A use's id is `DOCUMENT.sN.tN`."""
    for name, text, tokens in _sentences(folder):
        for index, (token, span) in enumerate(tokens):
            lemma = token.get("lemma", "").lower()
            tags = re.sub(r"\((a|p|ip)\)", "", token.get("lexsn", "")).lower().split(";")
            if keys := [key for tag in tags if (key := f"{lemma}%{tag}") in known_keys]:
                yield Use(text, *span, lemma, key_pos(keys[0]), f"{name}.t{index}"), keys


def read_word_classes(folder: Path) -> Iterator[tuple[str, str, list[Token]]]:
    """Yield each sentence's name and text, with every token's part of speech."""
    for name, text, tokens in _sentences(folder):
        yield name, text, [_token(token, *span) for token, span in tokens]


def _token(token: etree._Element, start: int, end: int) -> Token:
    key = f"{token.get('lemma')}%{token.get('lexsn')}".lower() if token.get("lexsn") else None
    return Token(start, end, _word_class(token), token.get("pn"), key, token.get("cmd") != "tag")


def _word_class(token: etree._Element) -> str | None:
    if sense := token.get("lexsn"):
        return KEY_TYPES.get(sense[0])
    pos = PENN_TAGS.get(token.get("pos", "")[:2])
    if token.get("cmd") == "tag":
        return pos
    # A verb or an adverb without a sense is an auxiliary or a particle.
    return pos if pos in ("n", "a") and token.get("cmd") != "ignore" else None


def _sentences(
    folder: Path,
) -> Iterator[tuple[str, str, list[tuple[etree._Element, tuple[int, int]]]]]:
    for path in sorted(folder.glob("*/tagfiles/*.xml")):
        for number, sentence in enumerate(parse_xml(path).iter("s")):
            tokens = [token for token in sentence if token.text]
            text, spans = detokenize(token.text or "" for token in tokens)
            yield f"{path.stem}.s{number}", text, list(zip(tokens, spans, strict=True))
