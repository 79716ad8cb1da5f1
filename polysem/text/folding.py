"""One spelling for all the ways in which a word's letters are typed or printed."""

import unicodedata
from functools import lru_cache

import regex

# Stress marks, Turkish's dot, the vowel signs that Arabic and Hebrew mostly leave out, and joiners
OPTIONAL = regex.compile(r"[\u0300\u0301\u0307\u05b0-\u05c7\u0640\u064b-\u0652\u200c\u200d]")
# Arabic keyboards lack Persian's own kaf and yeh
PERSIAN_LETTERS = str.maketrans("كيى", "کیی")
SMALL_E, UMLAUT = "\u0364", "\u0308"  # over a vowel, in old German print and today
# What Unicode keeps apart, and writers do not. U+093C is Hindi's nukta.
_VARIANTS = str.maketrans(
    {"ё": "е", "œ": "oe", "’": "'", "ʼ": "'", "\u093c": None, "ँ": "ं", **dict.fromkeys("أإآٱ", "ا")}
)


@lru_cache(maxsize=500_000)
def folded(word: str) -> str:
    """Unicode's caseless compatibility form, without the marks that are optional."""
    if word.isascii():
        return word.lower()
    composed = unicodedata.normalize("NFKC", word.replace(SMALL_E, UMLAUT).casefold())
    return OPTIONAL.sub("", composed).translate(_VARIANTS).translate(PERSIAN_LETTERS)
