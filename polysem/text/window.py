"""A use cut down to the words around its target."""

import re
from dataclasses import replace
from functools import lru_cache

from polysem.core.use import Use
from polysem.text.old_spelling import modern
from polysem.text.typography import LETTERS_OF, Cleaned, cleaned_use, joined, parts_of

SENTENCE = 100  # as a `side`: the whole of one, so that all its words share one pass
_MARKS = re.compile("(?<=[\u0400-\u04ff])[\u0300\u0301]")  # of stress: they would break a word up


def cut(use: Use, side: int, right_side: int | None = None) -> Use:
    """The target with `side` words to its left and right, on one line."""
    # The item next to the target is what touches it: punctuation, or nothing.
    left = " ".join(re.split(r"\s+", use.text[: use.start].lstrip())[-side - 1 :])
    right = " ".join(re.split(r"\s+", use.text[use.end :].rstrip())[: (right_side or side) + 1])
    return joined(use, left, use.form, right)


def window(use: Use, side: int) -> Use:
    """The same for an encoder: `tidy`, unstressed, and lower case if the target is in capitals.

    Concordances often print it so, and an encoder would take it for another word.
    """
    plain, shift = _plain(use.text, side), len(use.text) - len(use.text.lstrip())
    is_inside = plain and shift <= use.start < use.end <= shift + len(plain)
    if plain and is_inside and not use.form.isupper() and use.language not in LETTERS_OF:
        return replace(use, text=plain, start=use.start - shift, end=use.end - shift)
    parts = parts_of(use := tidy(use))
    if use.form.isupper():
        parts = [part.lower() if part.isupper() else part for part in parts]
    return cut(joined(use, *(_MARKS.sub("", part) for part in parts)), side)


@lru_cache(maxsize=64)
def _plain(text: str, side: int) -> str | None:
    """A short text that needs no tidying is the window of all its words, as most sentences are."""
    words, plain = text.split(maxsplit=side), text.strip()
    is_plain = len(words) <= side and " ".join(words) == plain and not _MARKS.search(plain)
    return plain if is_plain and modern(Cleaned(plain).text) == plain else None


def tidy(use: Use) -> Use:
    """As a model has seen text: without typesetting, and in today's Russian spelling."""
    return joined(use, *map(modern, parts_of(cleaned_use(use))))
