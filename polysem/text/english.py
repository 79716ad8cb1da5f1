"""Sentences and words of English text, as spans of the text as typed."""

import re
import unicodedata
from collections.abc import Iterator
from typing import Any

from polysem.text.typography import Span

LONGEST_SENTENCE = 2000  # characters; text without punctuation is broken at a space

_LETTER = r"(?:[^\W_]|[\u0300-\u036f\u00ad])"
_CLITIC = r"['’](?:s|re|ve|ll|d|m)\b"
_WORD = re.compile(
    rf"(?:[a-z]\.){{2,}}|\d+(?:[.,]\d+)+|%|n['’]t\b|(?<=\w){_CLITIC}"
    rf"|{_LETTER}+?(?=n['’]t\b)|{_LETTER}+(?:(?!{_CLITIC})['’]{_LETTER}+)*",
    re.IGNORECASE,
)
_END = re.compile(r"(?<![.!?…])[.!?…]+[\"'”’)\]]*(?=\s+[\"'“‘(\[]*[^\Wa-z])|\n[^\S\n]*\n")
_ABBREVIATION = re.compile(
    r"\b(?:[A-Z]|Mrs?|Ms|Dr|Prof|St|Mt|Jr|Sr|Gen|Sen|Rep|Gov|Rev|Capt|Col|Lt|No|Fig|vs|e\.g|i\.e)\.$"
)


def sentence_spans(text: str, ending: Any = _END) -> Iterator[Span]:
    """Spans that together cover the text."""
    ends = (m.end() for m in ending.finditer(text))
    start = 0
    for end in [*(e for e in ends if not _ABBREVIATION.search(text, max(e - 6, 0), e)), len(text)]:
        while end - start > LONGEST_SENTENCE:
            limit = start + LONGEST_SENTENCE
            cut = max(text.rfind(space, start + 1, limit) for space in " \n\t")
            cut = cut if cut > 0 else limit
            yield start, cut
            start = cut
        if end > start:
            yield start, end
        start = end


def word_spans(text: str) -> list[Span]:
    """Hyphens split words, and clitics such as `n't` and `'s` stand alone."""
    return [match.span() for match in _WORD.finditer(text)]


def spelling(word: str) -> str:
    """As WordNet spells: lower case, with a straight apostrophe and no accents."""
    letters = unicodedata.normalize("NFKD", word.lower().replace("’", "'").replace("\u00ad", ""))
    return "".join(letter for letter in letters if not unicodedata.combining(letter))
