"""The time that a group's name stands for, so that groups come in the order of time."""

import re
from collections.abc import Iterable
from contextlib import suppress
from datetime import datetime

_ROMAN = {"i": 1, "v": 5, "x": 10}
_CENTURY = re.compile(
    r"(\d{1,2})(?:st|nd|rd|th|-?й|e|\.)?[\s_-]*(?:c\b|cent|в\b|вв\b|век|jh|jahrh|si[eè]cle)"
)
_ROMAN_CENTURY = re.compile(r"(?<![^\W_])(x{0,2}(?:ix|iv|v?i{0,3}))(?<=[ivx])(?:e|ème)?(?![^\W_])")
_YEAR = re.compile(r"(?<![\d.])(\d{3,4})(?:\.0\b)?(?!\d)")
_BEFORE_CHRIST = re.compile(r"\bb\.?c\.?e?\b|до н\.? ?э|v\. ?chr|av\. ?j")
_BEFORE = re.compile(
    r"^(?:<|≤|(?:before|pre|until|up to|to|до|ранее|vor|bis|avant|antes)(?![^\W\d_]))"
)
_AFTER = re.compile(r"^(?:>|(?:after|post|после|позднее|nach|après|después)(?![^\W\d_]))")
_PARTS = {
    r"early|начало|нач\.|first half|перв\w+ пол": 0.1,
    r"mid|середина|сер\.": 0.5,
    r"late|конец|кон\.|second half|втор\w+ пол": 0.8,
}
_DATES = ["%Y-%m-%d", "%Y-%m", "%Y/%m/%d", "%d.%m.%Y", "%m/%d/%Y", "%d/%m/%Y"]
_DATES += [
    f"{a}{month} {b}%Y" for month in ("%B", "%b") for a, b in [("%d ", ""), ("", "%d, "), ("", "")]
]


def time_of(name: str) -> float | None:
    """In years, for the start of a year, a decade, a range, a date or a century."""
    name = name.strip().casefold()
    for form in _DATES if re.search(r"\d{4}", name) else []:
        with suppress(ValueError):
            date = datetime.strptime(re.sub(r"[ t]\d\d:\d\d.*", "", name), form)
            return date.year + (date.timetuple().tm_yday - 1) / 366
    is_ancient, plain = _BEFORE_CHRIST.search(name), _BEFORE_CHRIST.sub("", name)
    if year := _YEAR.search(plain):
        length = 10 if re.match(r"'?s|-?[ех]", plain[year.end() :]) else 1
        start = -int(year[1]) if is_ancient else int(year[1])
    elif century := _century(plain):
        start, length = -100 * century if is_ancient else 100 * (century - 1), 100
    else:
        return None
    share = next((share for words, share in _PARTS.items() if re.search(words, plain)), 0)
    if _BEFORE.search(plain):
        return start - 0.5
    return start + length * (0.99 if _AFTER.search(plain) else share)


def _century(name: str) -> int | None:
    if found := _CENTURY.search(name):
        return int(found[1])
    if not (found := _ROMAN_CENTURY.search(re.sub(r"х(?=[хivx]|\b)(?<![а-фц-я]х)", "x", name))):
        return None
    values = [_ROMAN[letter] for letter in found[1]]
    return sum(-a if a < b else a for a, b in zip(values, [*values[1:], 0], strict=True))


def in_order(names: Iterable[str]) -> tuple[list[str], bool]:
    """Times first, then the others with their numbers in order; and whether all are in a row."""
    times = {name: time_of(name) for name in names}

    def natural(name: str) -> list[tuple[int, str]]:
        parts = re.split(r"(\d{1,15})", name.casefold())
        return [(int(part), "") if n % 2 else (0, part) for n, part in enumerate(parts)]

    if all(name.isdecimal() for name in times):
        return sorted(times, key=natural), True
    ordered = sorted(times, key=lambda n: (times[n] is None, times[n] or 0, natural(n)))
    return ordered, None not in times.values()
