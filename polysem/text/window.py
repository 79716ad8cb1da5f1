"""A use cut down to the words around its target."""

import re

from polysem.core.use import Use
from polysem.text.old_spelling import modern
from polysem.text.typography import cleaned_use, joined, parts_of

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
    parts = parts_of(use := tidy(use))
    if use.form.isupper():
        parts = [part.lower() if part.isupper() else part for part in parts]
    return cut(joined(use, *(_MARKS.sub("", part) for part in parts)), side)


def tidy(use: Use) -> Use:
    """As a model has seen text: without typesetting, and in today's Russian spelling."""
    return joined(use, *map(modern, parts_of(cleaned_use(use))))
