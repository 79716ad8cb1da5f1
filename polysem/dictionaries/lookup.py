"""A dictionary's words and phrases that may stand in a text, in any of their forms."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

from polysem.dictionaries.dictionary import Dictionary
from polysem.dictionaries.sense import Sense
from polysem.dictionaries.store import key_of
from polysem.text.morphology import GAP, GUESS, RIVAL, Morphology, Reading, Word
from polysem.text.typography import Span

MOST_GUESSES = 8  # of a form's lemmas, that are looked up

Entry = tuple[Sense, ...]  # the senses that compete for a use


class PhraseEntry(NamedTuple):
    last: int  # the place after its last word
    entry: Entry


class Lookup:
    def __init__(self, dictionary: Dictionary, forms: Morphology) -> None:
        self._dictionary, self._forms = dictionary, forms
        self._phrases = lru_cache(maxsize=50_000)(self._read_phrases)
        self._lemmas = lru_cache(maxsize=50_000)(self._read_lemmas)
        self._readings = lru_cache(maxsize=50_000)(self._read_readings)
        self.by_pos = lru_cache(maxsize=50_000)(self._by_pos)

    def of_word(self, word: str, pos: str | None = None) -> Entry:
        """For a word that a user names: its own entry, or else those of its lemmas."""
        if listed := self.listed(word, pos):
            return listed
        lemmas = [*sorted(self._forms.named(word)), *self._bases(word)]
        return tuple(dict.fromkeys(sense for lemma in lemmas for sense in self._senses(lemma, pos)))

    def listed(self, lemma: str, pos: str | None) -> Entry:
        """In this letter case, if the dictionary has it so."""
        senses = self._senses(lemma, pos)
        return tuple(sense for sense in senses if sense.word == lemma) or tuple(senses)

    def words(self, text: str) -> list[Word]:
        return [
            Word((start, end), self.readings(text[start:end], readings))
            for (start, end), readings in self._forms.words(text)
        ]

    def readings(self, form: str, readings: Sequence[Reading]) -> list[Reading]:
        """With the lemmas under which the dictionary lists the form, and no guess that it lacks."""
        return self._readings(form, tuple(readings))

    def occurrences(self, text: str, word: str) -> list[Span]:
        """Also in the forms that only the dictionary knows."""
        spans, key = self._forms.spans(text, word), key_of(word)
        tokens = self._forms.tokens(text)
        spans += [(a, b) for a, b in tokens if key in self._bases(text[a:b])]
        return sorted(set(spans))

    def phrases(self, text: str, words: Sequence[Word]) -> dict[int, PhraseEntry]:
        """The longest, by the place of its first word."""
        runs = (
            self._runs(text, words) if self._forms.is_spaced else self._forms.compounds(text, words)
        )
        found: dict[int, PhraseEntry] = {}
        for first, last, lemma in runs:
            if last > found.get(first, (0,))[0] and (entry := self._senses(lemma, None)):
                found[first] = PhraseEntry(last, tuple(entry))
        return found

    def _senses(self, lemma: str, pos: str | None) -> list[Sense]:
        found = (
            self._dictionary.senses(x, pos, self._forms.code) for x in self._forms.headwords(lemma)
        )
        return next(filter(None, found), [])

    def _bases(self, form: str) -> list[str]:
        return self._dictionary.bases(form, self._forms.code)

    def _by_pos(self, lemma: str) -> dict[str | None, Entry]:
        senses = sorted(self._senses(lemma, None), key=lambda sense: sense.pos or "")
        return {pos: tuple(group) for pos, group in groupby(senses, lambda sense: sense.pos)}

    def _read_readings(self, form: str, readings: tuple[Reading, ...]) -> list[Reading]:
        bases = self._bases(form)
        guesses = [reading for reading in readings if reading.source == GUESS]
        kept = [reading for reading in readings if reading.source != GUESS]
        kept += [reading for reading in guesses[:MOST_GUESSES] if self.by_pos(reading.lemma)]
        weak = [r for r in kept if r.lemma in bases and r.source in (GUESS, RIVAL)]
        sure = [reading for reading in kept if reading not in weak]
        return sure + [Reading(x) for x in bases if all(r.lemma != x for r in sure)]

    def _read_lemmas(self, form: str) -> set[str]:
        likely = (r.lemma for r in self._forms.readings(form) if r.source not in (GUESS, RIVAL))
        return {key_of(form), *likely, *self._bases(form)}

    def _read_phrases(self, form: str) -> list[list[str]]:
        found = (x for lemma in sorted(self._lemmas(form)) for x in self._dictionary.phrases(lemma))
        return [phrase.split() for phrase in dict.fromkeys(found)]

    def _runs(self, text: str, words: Sequence[Word]) -> list[tuple[int, int, str]]:
        """A phrase's first or last word must stand as listed, or have that as its lemma; the
        others need only share a lemma with theirs.
        """
        spans = [word.span for word in words]
        forms = [text[start:end] for start, end in spans]

        def is_at(phrase: list[str], first: int) -> bool:
            places = range(first, first + len(phrase))
            return (
                0 <= first <= len(spans) - len(phrase)
                and all(GAP.fullmatch(text, spans[n - 1][1], spans[n][0]) for n in places[1:])
                and all(
                    not self._lemmas(word).isdisjoint(self._lemmas(forms[n]))
                    for word, n in zip(phrase, places, strict=True)
                )
            )

        return [
            (first, first + len(phrase), " ".join(phrase))
            for number, form in enumerate(forms)
            for phrase in self._phrases(form)
            for first in (number, number + 1 - len(phrase))
            if is_at(phrase, first)
        ]
