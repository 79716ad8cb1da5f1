"""Russian as it was spelt before 1918, or with Latin letters among its own, in today's spelling."""

import re
from functools import lru_cache

from polysem.text.russian import normalize
from polysem.text.typography import LETTERS

_OLD_LETTERS = str.maketrans("ѣѢіІѳѲѵѴ", "еЕиИфФиИ")
# Typed for want of a stress mark, or put there by text recognition.
_LATIN = "aáàeéèëoóòyýúpcxiíAÁEÉËOÓYÝPCXI"
_LOOK_ALIKES = str.maketrans(_LATIN, "аааееееоооууирсхииААЕЕЕООУУРСХИ")
# Roman numerals are often typed with a Cyrillic х, and stay as they are.
_MIXED = re.compile(
    rf"(?=.*[а-фц-яѣ])(?:[\u0400-\u04ff\u0300\u0301\u00ad]|(?-i:[{_LATIN}]))+", re.I
)
_MEETING = re.compile(r"[а-яѣ]\u0301?[a-zà-ý]|[a-zà-ý]\u0301?[а-яѣ]", re.I)
_OLD_TEXT = re.compile(r"ѣ|[б-щ]ъ\b", re.I)
_HARD_SIGN = re.compile(r"(?<=\w)ъ\b", re.I)
_PREFIX = re.compile(r"\b(бе|ра|во|и|ни|чере)з(?=[кпстфхцчшщ])")
_TODAY = re.compile("[а-щы-я]+")
_WORD = re.compile(LETTERS)


def modern(text: str) -> str:
    """Ukrainian has і too, so old letters change only beside a yat or a final hard sign."""
    if _MEETING.search(text):
        text = _WORD.sub(lambda word: _cyrillic(word[0]), text)
    return _reformed(text) if _OLD_TEXT.search(text) else text


@lru_cache(maxsize=500_000)
def spelt(word: str) -> str:
    """One spelling for all the ways to write a word. An old ending stays: see `old_endings`."""
    if _TODAY.fullmatch(lower := word.lower()) and not _PREFIX.match(lower):  # as most are
        return lower
    return _reformed(normalize(_cyrillic(word)))


def old_endings(form: str) -> set[str]:
    """Of an adjective or a participle: новаго, синяго, новыя, синія."""
    endings = [("ого", "аго"), ("его", "яго"), ("его", "аго"), ("ые", "ыя"), ("ие", "ия")]
    return {form.removesuffix(new) + old for new, old in endings if form.endswith(new)}


def _cyrillic(word: str) -> str:
    return word.translate(_LOOK_ALIKES) if _MIXED.fullmatch(word) else word


def _reformed(text: str) -> str:
    return _PREFIX.sub(r"\1с", _HARD_SIGN.sub("", text.translate(_OLD_LETTERS)))
