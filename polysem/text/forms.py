"""Every inflected form of a Russian word, and where those stand in a text."""

import re
from functools import cache, lru_cache

from pymorphy3 import MorphAnalyzer

from polysem.core.use import Use
from polysem.text.russian import CENTERWORD, normalize, tokenize

_LETTERS = r"(?:[^\W_]|[\u0300-\u036f\u00ad])+"
_WORD, _COMPOUND = re.compile(_LETTERS), re.compile(rf"{_LETTERS}(?:-{_LETTERS})+")


@cache
def _analyzer() -> MorphAnalyzer:
    return MorphAnalyzer()


@lru_cache(maxsize=4096)
def word_forms(word: str) -> frozenset[str]:
    """Normalised forms. A word that is no lemma, as `суда`, stands for all that it is a form of."""
    word = normalize(word).strip()
    parses = _analyzer().parse(word)
    parses = [parse for parse in parses if normalize(parse.normal_form) == word] or parses
    return frozenset({word, *(normalize(form.word) for parse in parses for form in parse.lexeme)})


def find_forms(text: str, word: str) -> list[tuple[int, int]]:
    """The spans of the word's forms in the text as typed."""
    forms, pattern = word_forms(word), _COMPOUND if "-" in word else _WORD
    return [match.span() for match in pattern.finditer(text) if normalize(match[0]) in forms]


def locate(text: str, word: str, hint: int | None = None, name: str = "") -> Use:
    """The form nearest to the offset `hint`; failing that a look-alike there, or an empty span."""
    spans = find_forms(text, word)
    if not spans and hint is not None:
        stem = normalize(word)[:3]
        near = (m for m in _WORD.finditer(text) if m.start() - 1 <= hint < m.end())
        spans = [match.span() for match in near if stem in normalize(match[0])]
    start, end = min(spans, key=lambda span: abs(span[0] - (hint or 0)), default=(0, 0))
    return Use(text, start, end, word, id=name)


def hide_target(use: Use) -> list[str]:
    """The context's tokens, with CENTERWORD for the target and for its other occurrences."""
    forms = word_forms(use.lemma)
    middle = [CENTERWORD] if use.end > use.start else []
    tokens = tokenize(use.text[: use.start]) + middle + tokenize(use.text[use.end :])
    return [CENTERWORD if token in forms else token for token in tokens]
