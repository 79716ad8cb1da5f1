"""A use cut down to the words around its target."""

import re
from dataclasses import replace

from polysem.core.use import Use

_MARKS = re.compile("[\u0300\u0301\u00ad\u200b\ufeff]")  # they would break a word into pieces


def cut(use: Use, side: int) -> Use:
    """The target with `side` words to its left and right, on one line."""
    # The item next to the target is what touches it: punctuation, or nothing.
    left = " ".join(re.split(r"\s+", use.text[: use.start].lstrip())[-side - 1 :])
    right = " ".join(re.split(r"\s+", use.text[use.end :].rstrip())[: side + 1])
    return joined(use, left, use.form, right)


def window(use: Use, side: int) -> Use:
    """The same for an encoder: no stress marks, and lower case if the target is in capitals.

    Concordances often print it so, and an encoder would take it for another word.
    """
    parts = [use.text[: use.start], use.form, use.text[use.end :]]
    if use.form.isupper():
        parts = [part.lower() if part.isupper() else part for part in parts]
    return cut(joined(use, *(_MARKS.sub("", part) for part in parts)), side)


def joined(use: Use, left: str, form: str, right: str) -> Use:
    return replace(use, text=left + form + right, start=len(left), end=len(left) + len(form))
