"""Sentences in any script, as spans of the text as typed."""

from collections.abc import Iterator
from dataclasses import replace

import regex

from polysem.core.use import Use
from polysem.text import english
from polysem.text.typography import Span

REACH = 600  # characters to each side, within which a use's sentence is sought
_END = regex.compile(
    r"""(?<![.!?…])(?:(?<!\b\p{L})\.|[!?…])[.!?…]*["'”’»)\]]*
        (?=\s[-–—"'“„‘«(\[¿¡\s]{0,9}[\p{Lu}\p{Lo}\p{N}])
    | [。！？؟।]+[」』”]* | \n[^\S\n]*\n""",
    regex.VERBOSE,
)


def sentence_spans(text: str) -> Iterator[Span]:
    """Spans that together cover the text."""
    return english.sentence_spans(text, _END)


def sentence_of(use: Use) -> Span:
    """The whole sentences that hold the target. One that runs on is cut at a word's end."""
    left, right = max(use.start - REACH, 0), use.end + REACH
    spans = [(left + a, left + b) for a, b in sentence_spans(use.text[left:right])]
    start = max((a for a, _ in spans if a <= use.start), default=use.start)
    end = min((b for _, b in spans if b >= use.end), default=use.end)
    if start == left > 0:
        start = use.text.find(" ", start, use.start) + 1 or start
    if end == right:
        end = max(use.text.rfind(" ", use.end, end), use.end)
    return start, end


def in_sentence(use: Use) -> Use:
    start, end = sentence_of(use)
    return replace(use, text=use.text[start:end], start=use.start - start, end=use.end - start)
