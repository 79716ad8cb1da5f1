"""Every inflected form of a Russian word or phrase, and where those stand in a text."""

import re
from collections import deque
from functools import cache, lru_cache

from pymorphy3 import MorphAnalyzer

from polysem.core.use import Use
from polysem.text.languages import RUSSIAN
from polysem.text.old_spelling import old_endings, spelt
from polysem.text.russian import CENTERWORD, normalize, tokenize
from polysem.text.typography import LETTERS, Cleaned, Span
from polysem.text.window import tidy

_WORD, _COMPOUND = re.compile(LETTERS), re.compile(rf"{LETTERS}(?:-{LETTERS})*")
# A noun's other endings, by the ending of its lemma. A dot is no ending.
_DECLENSIONS = {
    "а": ". ы и е у ой ою ей ам ами ах",
    "я": "ь й и е ю ей ею ям ями ях",
    "ь": "я ю ем е и ью ей ям ями ях",
    "й": "я ю ем е и ев ям ями ях",
    "": "а у ом ем е ы и ов ев ей ам ами ах",
}


@cache
def analyzer() -> MorphAnalyzer:
    """Ask a tag's `grammemes`: `in` on the tag itself goes by the last language that was loaded."""
    return MorphAnalyzer()


def is_known(word: str) -> bool:
    return bool(analyzer().word_is_known(spelt(word)))


@lru_cache(maxsize=4096)
def word_forms(word: str) -> frozenset[str]:
    """Normalised forms. A word that is no lemma, as `суда`, stands for all that it is a form of."""
    word = normalize(word).strip()
    parses = analyzer().parse(word)
    parses = [parse for parse in parses if normalize(parse.normal_form) == word] or parses
    return frozenset({word, *(normalize(form.word) for parse in parses for form in parse.lexeme)})


@lru_cache(maxsize=4096)
def sought_forms(word: str) -> frozenset[str]:
    """`word_forms` as `spelt`, with old endings, and a noun's usual ones for an unknown word."""
    word = spelt(word)
    forms = set(word_forms(word))
    if any(parse.tag.POS in ("ADJF", "PRTF", "INFN") for parse in analyzer().parse(word)):
        forms |= {old for form in forms for old in old_endings(form) if not is_known(old)}
    if not is_known(word) and re.search("[б-джзй-нп-тф-щаяь]$", word):
        ending = word[-1] if word[-1] in _DECLENSIONS else ""
        stem = word.removesuffix(ending)
        forms |= {stem + other.strip(".") for other in _DECLENSIONS[ending].split()}
        forms |= {f"{word[:-2]}{vowel}к" for vowel in "ое" if word.endswith("ка")}
    return frozenset(map(spelt, forms))


def find_forms(text: str, word: str) -> list[Span]:
    """Spans in the text as typed. Each word of a phrase may stand in any form."""
    if not (wanted := [sought_forms(part) for part in _COMPOUND.findall(word)]):
        return []
    clean, spans = Cleaned(text, is_known), []
    run: deque[re.Match[str]] = deque(maxlen=len(wanted))
    for match in (_COMPOUND if "-" in word else _WORD).finditer(clean.text):
        if len(wanted) > 1 and run and not clean.text[run[-1].end() : match.start()].isspace():
            run.clear()
        run.append(match)
        is_last = spelt(match[0]) in wanted[-1] and len(run) == len(wanted)
        if is_last and all(spelt(m[0]) in forms for m, forms in zip(run, wanted, strict=True)):
            spans.append(clean.as_typed((run[0].start(), match.end())))
    return spans


def locate(text: str, word: str, hint: int | None = None, name: str = "") -> Use:
    """For RUSSE, whose positions drift: the form nearest to the offset `hint`; failing that a
    look-alike there, or an empty span.
    """
    spans = find_forms(text, word)
    if not spans and hint is not None:
        stem = normalize(word)[:3]
        near = (m for m in _WORD.finditer(text) if m.start() - 1 <= hint < m.end())
        spans = [match.span() for match in near if stem in normalize(match[0])]
    span = min(spans, key=lambda span: abs(span[0] - (hint or 0)), default=(0, 0))
    return Use(text, *span, word, id=name, language=RUSSIAN)


def hide_target(use: Use) -> list[str]:
    """The context's tokens, with CENTERWORD for the target and for its other occurrences."""
    forms, use = sought_forms(use.lemma), tidy(use)
    middle = [CENTERWORD] if use.end > use.start else []
    tokens = tokenize(use.text[: use.start]) + middle + tokenize(use.text[use.end :])
    return [CENTERWORD if token in forms else token for token in tokens]
