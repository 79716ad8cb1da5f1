"""Where a book's words stand, found with arrays and without a string for each word."""

import unicodedata
from collections.abc import Iterable
from functools import cache

import numpy as np
from numpy.typing import NDArray

from polysem.text.russian import normalize

Codes = NDArray[np.uint32]

CODEC = "utf-32-le", "surrogatepass"
KEYS = 1 << 20
_SIMPLE = (range(0x370), range(0x400, 0x500), range(0x2010, 0x2120))  # Latin, Cyrillic, signs


class WordIndex:
    """`text` is `normalize(book)` between two spaces. Its words are those of `tokenize`."""

    def __init__(self, book: str) -> None:
        self._codes = _normalized(f" {book} ")
        self.text = str(self._codes.data, *CODEC)
        letters = _letters().take(self._codes)
        edges = np.flatnonzero(letters[1:] != letters[:-1]) + 1
        self.starts, self.ends = edges[0::2].copy(), edges[1::2].copy()

    def keys(self) -> NDArray[np.uint32]:
        """A number for each word, from its length and four of its letters. Words may share it."""
        keys, last = (self.ends - self.starts).astype(np.uint32), self.ends - 1
        for places in (self.starts, self.starts + 1, self.starts + 2, last):
            keys *= 41
            keys += self._codes.take(np.minimum(places, last))
        return keys & np.uint32(KEYS - 1)


def sieve(words: Iterable[str]) -> NDArray[np.bool_]:
    """True at the keys of these words."""
    passes = np.zeros(KEYS, dtype=bool)
    passes[WordIndex(" ".join(words)).keys()] = True
    return passes


def _codes(text: str) -> Codes:
    return np.frombuffer(text.encode(*CODEC), np.uint32)


def _normalized(text: str) -> Codes:
    """A table maps single characters. A line that has any other goes through `normalize`."""
    codes = _spellings().take(_codes(text), mode="clip")
    parts, done = [], 0
    for place in np.flatnonzero(codes == 0).tolist():
        if place >= done:
            start, end = text.rfind("\n", 0, place) + 1, text.find("\n", place) + 1 or len(text)
            parts += [codes[done:start], _codes(normalize(text[start:end]))]
            done = end
    return np.concatenate([*parts, codes[done:]]) if parts else codes


@cache
def _spellings() -> Codes:
    """0 for a character that is dropped, grows, depends on its neighbours or lies past the end."""
    table = np.zeros(_SIMPLE[-1].stop + 1, np.uint32)
    for code in (code for codes in _SIMPLE for code in codes):
        if len(spelt := normalize(chr(code))) == 1 and unicodedata.category(chr(code))[0] != "M":
            table[code] = ord(spelt)
    return table


@cache
def _letters() -> NDArray[np.bool_]:
    return np.strings.isalnum(np.arange(0x110000, dtype=np.uint32).view("U1"))
