"""The time at which a named period starts, so that periods come in the order of time."""

import re

_ROMAN = {"i": 1, "v": 5, "x": 10}
_CENTURY = re.compile(
    r"(\d{1,2})(?:st|nd|rd|th|-?й|e|\.)?[\s_-]*(?:c\b|cent|в\b|вв\b|век|jh|jahrh|si[eè]cle)"
)
_ROMAN_CENTURY = re.compile(r"(?<![^\W_])(x{0,2}(?:ix|iv|v?i{0,3}))(?<=[ivx])(?:e|ème)?(?![^\W_])")
_YEAR = re.compile(r"(?<!\d)(?<!^\d\.)([012]?\d{3})(?:\.0\b)?(?!\d)")
_BEFORE_CHRIST = re.compile(r"\bb\.?c\.?e?\b|до н\.? ?э|v\. ?chr|av\. ?j")
_BEFORE = re.compile(
    r"^(?:<|≤|(?:before|pre|until|up to|to|до|ранее|vor|bis|avant|antes)(?![^\W\d_]))"
)
_AFTER = re.compile(r"^(?:>|(?:after|post|после|позднее|nach|après|después)(?![^\W\d_]))")
_PARTS = {
    **{rf"(?<![a-z])q{quarter + 1}(?!\d)": quarter / 4 for quarter in range(4)},
    r"early|начало|нач\.|first half|перв\w+ пол": 0.1,
    r"mid|середина|сер\.": 0.5,
    r"late|конец|кон\.|second half|втор\w+ пол": 0.8,
}


def time_of(name: str) -> float | None:
    """In years, for the start of a year, a decade, a range or a century."""
    name = name.strip().casefold()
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
