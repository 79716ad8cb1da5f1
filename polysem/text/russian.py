"""Russian tokens in one spelling: lower case, no stress marks, and е for ё."""

import re
import unicodedata

CENTERWORD = "CENTERWORD"  # in capitals, so no normalised token equals it

_INVISIBLE = re.compile("[\u0300\u0301\u00ad\u200b\ufeff]")
WORD = re.compile(r"[^\W_]+")
TOKEN = re.compile(rf"{WORD.pattern}|[^\w\s]")


def normalize(text: str) -> str:
    # Marks go first, or composing would turn е with a grave accent into a letter of its own.
    return unicodedata.normalize("NFC", _INVISIBLE.sub("", text)).lower().replace("ё", "е")


def tokenize(text: str) -> list[str]:
    """Normalised words and single punctuation marks. Hyphens split words."""
    return TOKEN.findall(normalize(text))


def is_word(token: str) -> bool:
    return token[0].isalnum()
