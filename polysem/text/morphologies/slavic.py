"""Russian and Ukrainian, by pymorphy3, which knows all the lemmas of a form."""

from collections import Counter
from collections.abc import Iterable, Sequence, Set
from functools import cached_property, lru_cache
from typing import Any

from polysem.core.use import Use
from polysem.text import forms, russian_lemmas
from polysem.text.folding import folded
from polysem.text.morphology import (
    ANY,
    DERIVED,
    GUESS,
    LISTED,
    PARTICIPLE,
    VERB,
    Morphology,
    Reading,
    is_signed,
    unsigned,
    word_pattern,
)
from polysem.text.old_spelling import spelt
from polysem.text.typography import LONGEST_WORD, Cleaned, Span

# A participle may be an adjective, and an adjective a noun or a pronoun.
POS = {"NOUN": "n", "ADJF": "anf", "ADJS": "ar", "COMP": "ar", "ADVB": "rf", "PRED": "rvf"}
POS |= dict.fromkeys(["VERB", "INFN", "GRND"], VERB) | dict.fromkeys(["PRTF", "PRTS"], PARTICIPLE)


class Pymorphy(Morphology):
    inflects = True

    def __init__(self, code: str) -> None:
        super().__init__(code)
        self._readings = lru_cache(maxsize=100_000)(self._read)

    @property
    def analyzer(self) -> Any:
        raise NotImplementedError

    def fold(self, word: str) -> str:
        return folded(word)

    def readings(self, form: str) -> Sequence[Reading]:
        return self._readings(form) if len(form) <= LONGEST_WORD else super().readings(form)

    def _read(self, form: str) -> list[Reading]:
        parses, shares = self.analyzer.parse(plain := self.fold(form)), Counter[tuple[str, str]]()
        for parse in parses:
            pos = POS.get(str(parse.tag.POS), "f" if parse.tag.POS else ANY)
            shares[self.fold(parse.normal_form), pos] += parse.score
        source, total = LISTED if parses and parses[0].is_known else DERIVED, shares.total()
        found = [Reading(x, source, n / total, pos) for (x, pos), n in shares.most_common() if n]
        return found + [Reading(plain, GUESS)] * all(r.lemma != plain for r in found)

    def is_lemma(self, word: str) -> bool:
        return any(r[:2] == (self.fold(word), LISTED) for r in self.readings(word))

    def named(self, word: str) -> Set[str]:
        lemmas = {reading.lemma for reading in self.readings(word)}
        return {self.fold(word)} if self.is_lemma(word) else lemmas


class Ukrainian(Pymorphy):
    pattern = word_pattern(r"[\p{L}\p{M}\p{N}]+(?:['’]\p{L}[\p{L}\p{M}]*)*")

    @cached_property
    def analyzer(self) -> Any:
        from pymorphy3 import MorphAnalyzer

        return MorphAnalyzer(lang="uk")

    def lemma(self, form: str) -> str:
        return self.readings(form)[0].lemma


class Russian(Pymorphy):
    """A word's forms come from its paradigm, so a search reads no other word."""

    @property
    def analyzer(self) -> Any:
        return forms.analyzer()

    def fold(self, word: str) -> str:
        return plain if self.analyzer.word_is_known(plain := folded(word)) else spelt(word)

    def readings_of(self, use: Use) -> Sequence[Reading]:
        """A form with an old ending, or of a word that pymorphy3 lacks, is taken on trust."""
        found, named = super().readings_of(use), self.named(use.lemma)
        is_read = any(r.lemma in named and r.source == LISTED for r in found)
        others = [r for r in found if r.source == LISTED]
        return found if is_read else [Reading(self.fold(use.lemma)), *others]

    def cleaned(self, text: str) -> Cleaned:
        return Cleaned(text, forms.is_known)

    def lemma(self, form: str) -> str:
        return russian_lemmas.content_lemma(folded(form)) or folded(form)

    def content_lemma(self, form: str) -> str | None:
        return russian_lemmas.content_lemma(spelt(form))

    def is_function_word(self, form: str) -> bool:
        return russian_lemmas.is_function_word(spelt(form))

    def shared_lemma(self, hits: Iterable[str]) -> str:
        return russian_lemmas.shared_lemma(hits)

    def form_keys(self, form: str) -> Iterable[str]:
        return [spelt(form)]

    def word_keys(self, word: str) -> Set[str]:
        return forms.sought_forms(word)

    def spans(self, text: str, word: str) -> list[Span]:
        if is_signed(word):
            return Morphology.spans(self, text, word)
        return unsigned(text, forms.find_forms(text, word))
