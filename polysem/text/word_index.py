"""Where a book's words stand, found with arrays and without a string for each word."""

import unicodedata
from collections.abc import Iterable
from functools import cache

import numpy as np
from numpy.typing import NDArray

from polysem.text.codes import ALL_CODES, CODEC, Codes, Places, codes_of, numbered, runs, text_of
from polysem.text.russian import normalize

GAP, LETTER, SIGN = range(3)  # what a character is to `tokenize`
KEYS = 1 << 20
_SIMPLE = (range(0x370), range(0x400, 0x500), range(0x2010, 0x2120))  # Latin, Cyrillic, signs


class WordIndex:
    """`text` is `normalize(book)` between two spaces. Its words are those of `tokenize`."""

    def __init__(self, book: str) -> None:
        self._codes = _normalized(f" {book} ")
        self.text, self._letters = text_of(self._codes), _kinds().take(self._codes) == LETTER
        self.starts, self.ends = runs(self._letters)

    def numbered(self) -> tuple[list[str], NDArray[np.int32]]:
        """The distinct words, and each word's place among them."""
        words, places = numbered(self._codes[self._letters], self.ends - self.starts)
        return [word.decode(*CODEC) for word in words], places

    def around(
        self, words: Places, left: Places | int, right: Places | int, *, signs: bool = False
    ) -> list[str]:
        """For each of these words, those near it, with spaces between. `signs` adds punctuation."""
        first = self.starts[np.maximum(words - left, 0)]
        sizes = self.ends[np.minimum(words + right, len(self.ends) - 1)] + 1 - first
        stops = sizes.cumsum()  # each passage has one character more, which becomes a line's end
        codes = self._codes[np.arange(sizes.sum()) + np.repeat(first + sizes - stops, sizes)]
        kinds = _kinds().take(codes)
        is_letter = kinds == LETTER
        is_kept = kinds != GAP if signs else is_letter.copy()
        is_last = is_kept & ~(is_letter & np.roll(is_letter, -1))  # of its token
        codes[stops - 1], is_kept[stops - 1], is_last[stops - 1] = ord("\n"), True, False
        spaced = np.stack([codes, np.full_like(codes, ord(" "))], 1).ravel()
        return text_of(spaced[np.stack([is_kept, is_last], 1).ravel()]).split(" \n")[:-1]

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


def _normalized(text: str) -> Codes:
    """A table maps single characters. A line that has any other goes through `normalize`."""
    codes = _spellings().take(codes_of(text), mode="clip")
    parts, done = [], 0
    for place in np.flatnonzero(codes == 0).tolist():
        if place >= done:
            start, end = text.rfind("\n", 0, place) + 1, text.find("\n", place) + 1 or len(text)
            parts += [codes[done:start], codes_of(normalize(text[start:end]))]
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
def _kinds() -> NDArray[np.uint8]:
    characters = np.arange(ALL_CODES, dtype=np.uint32).view("U1")
    is_gap = np.strings.isspace(characters) | (characters == "_")
    return np.select([np.strings.isalnum(characters), is_gap], [LETTER, GAP], SIGN).astype(np.uint8)
