"""The numbers that tell a dictionary's homographs apart, as in bat¹ and bat²."""

import unicodedata
from collections import defaultdict
from collections.abc import Iterable

import regex

ROMAN = ("I", "II", "III", "IV", "V", "VI")
_RAISED = r"(?P<number>[¹²³⁴-⁹])"
# Never a part of a word. Units such as km² are shorter.
_SURE = regex.compile(
    rf"(?P<word>.*[\p{{L}}\p{{M}}]{{3}}) ?{_RAISED}|{_RAISED} ?(?P<word>\p{{L}}{{2}}.*)"
    r"|(?P<word>.*\S) ?\((?P<number>[1-9])\)"
)
# Only in a series from 1: mp3 is a word, and so are B1 and B2, and Henry I and Henry II.
_SERIAL = regex.compile(
    rf"(?P<word>.*\S) ?{_RAISED}"
    rf"|(?P<word>\D*[\p{{Ll}}\p{{Lo}}\p{{M}}]{{2}}|\p{{Lo}})(?P<number>[1-9])"
    rf"|(?P<word>[\p{{Ll}}\p{{Lo}}\p{{M}}-]{{2,}}) (?P<number>[1-9]|{'|'.join(ROMAN)})"
)


def unnumbered(headwords: Iterable[str]) -> dict[str, str]:
    """The word of each of a dictionary's headwords that has a number."""
    words, series = {}, defaultdict[str, dict[str, int]](dict)
    for headword in headwords:
        if match := _SURE.fullmatch(headword):
            words[headword] = match["word"].strip()
        elif match := _SERIAL.fullmatch(headword):
            series[match["word"]][headword] = _value(match["number"])
    for word, numbers in series.items():
        if {1, 2} <= set(numbers.values()):
            words |= dict.fromkeys(numbers, word)
    return words


def _value(number: str) -> int:
    return ROMAN.index(number) + 1 if number in ROMAN else unicodedata.digit(number)
