"""The languages of simplemma, whose tables give one lemma for each form."""

import unicodedata
from collections.abc import Iterable, Iterator, Mapping, Sequence, Set
from contextlib import suppress
from functools import cached_property, lru_cache
from importlib.metadata import version
from typing import Any

import regex

from polysem.text.folding import OPTIONAL, SMALL_E, UMLAUT, folded
from polysem.text.morphologies.paradigms import Paradigms, Verbs
from polysem.text.morphologies.verbs import COPULAS, SUPPLETIVE, VERBS
from polysem.text.morphology import (
    ANY,
    DERIVED,
    GUESS,
    ITSELF,
    LISTED,
    NOMINAL,
    OTHER_CASE,
    PARTICIPLE,
    RIVAL,
    VERB,
    Morphology,
    Reading,
)
from polysem.text.typography import LONGEST_WORD

LEMMATISER_CODES = {"no": "nb", "hr": "hbs", "sr": "hbs", "bs": "hbs"}
RELATED = 0.3  # the share of a lemma that is only the stem's or the lemma's, or has no other form
SHORTEST_PART = 3  # letters, of a compound


def has_lemmatiser(code: str) -> bool:
    from simplemma.strategies.dictionaries.dictionary_factory import SUPPORTED_LANGUAGES

    return LEMMATISER_CODES.get(code, code) in SUPPORTED_LANGUAGES


class Lemmatised(Morphology):
    inflects = True

    def __init__(self, code: str) -> None:
        super().__init__(code)
        self._table_code = LEMMATISER_CODES.get(code, code)
        self._readings = lru_cache(maxsize=100_000)(self._read)
        self._direct = lru_cache(maxsize=100_000)(self._read_directly)
        self._named = lru_cache(maxsize=4096)(self._read_named)
        self._word_keys = lru_cache(maxsize=1024)(self._read_word_keys)
        self._participle = regex.compile(f"(?:{VERBS.get(code, Verbs('', '')).participle})$")
        suppletive = SUPPLETIVE.get(code, {}).items()
        self._second = {form: lemma for lemma, forms in suppletive for form in forms.split()}

    def readings(self, form: str) -> Sequence[Reading]:
        return self._readings(form) if len(form) <= LONGEST_WORD else super().readings(form)

    def lemma(self, form: str) -> str:
        is_short = len(form) <= LONGEST_WORD
        found = is_short and self._lemmatiser.get_lemma(self.spellings(form)[0], self._table_code)
        return self.fold(found or form)

    def is_lemma(self, word: str) -> bool:
        return bool(self._paradigms.pos(self.fold(word)))

    def named(self, word: str) -> Set[str]:
        return self._named(word)

    def inflected_from(self, word: str) -> str | None:
        return next(iter(self._parents(word, of_participle=True)), None)

    def form_keys(self, form: str) -> Iterable[str]:
        found = self._direct(form) if len(form) <= LONGEST_WORD else []
        return {self.fold(form), *(reading.lemma for reading in found)}

    def word_keys(self, word: str) -> Set[str]:
        return self._word_keys(word)

    def is_form(self, form: str, word: str) -> bool:
        named = self.named(word)
        return super().is_form(form, word) and any(r.lemma in named for r in self.readings(form))

    # What a language may change

    def fold(self, word: str) -> str:
        return folded(word).replace("_", "")  # which parts a compound in some of the tables

    def spellings(self, form: str) -> list[str]:
        """How the table may have the form: as it is written, and then in the other letter case."""
        plain = unicodedata.normalize("NFKC", form.replace(SMALL_E, UMLAUT))
        plain = OPTIONAL.sub("", plain) or plain
        cased = [plain] if plain.islower() else [plain.capitalize(), plain.lower()]
        return cased + [plain.capitalize()] * (self.capitalises_nouns and plain.islower())

    def bases(self, form: str) -> Iterable[str]:
        """The form without what may be written onto it."""
        return []

    # Reading a form

    def _read(self, form: str) -> list[Reading]:
        plain, direct, paradigms = self.fold(form), self._direct(form), self._paradigms
        found = [
            Reading(
                lemma,
                source if known or source == LISTED else GUESS,
                share,
                pos if known == NOMINAL + VERB and pos != ANY else known or ANY,
            )
            for lemma, source, share, pos in direct
            for known in [paradigms.pos(lemma)]
        ]
        other = RIVAL if direct and direct[0].source == LISTED else DERIVED
        found.append(
            Reading(plain, other, 1, pos)
            if (pos := paradigms.pos(plain))
            else Reading(plain, GUESS, 1, NOMINAL if other == RIVAL and self.code in VERBS else ANY)
        )
        listed = [reading.lemma for reading in direct[:1]]
        found += sorted(self._by_analogy(plain, listed, other), key=lambda r: -r.share)
        distinct: dict[str, Reading] = {}
        for reading in sorted(found, key=lambda reading: reading.source == GUESS):
            known = distinct.setdefault(reading.lemma, reading)
            if known.source == reading.source and known.share < reading.share:
                distinct[reading.lemma] = reading
        return [self._of_form(reading, plain) for reading in distinct.values()]

    def _by_analogy(self, form: str, listed: list[str], source: str) -> Iterator[Reading]:
        paradigms = self._paradigms
        for lemma, pos, share in paradigms.analogies(form):
            if pos in paradigms.pos(lemma):
                yield Reading(lemma, source, share, pos)
            elif not paradigms.pos(lemma):
                # The table may hide an adjective's forms among those of a verb.
                is_hidden = source == RIVAL and pos != VERB and self._listed([lemma]) == listed
                yield Reading(lemma, GUESS, 1 if is_hidden else share, pos)
        for participle in filter(self._participle.search, listed):  # or give it a lemma of its own
            for lemma, pos, share in paradigms.analogies(participle):
                if pos == VERB and pos in paradigms.pos(lemma):
                    yield Reading(lemma, source, share, PARTICIPLE)

    def _of_form(self, reading: Reading, form: str) -> Reading:
        """An infinitive may be a noun too, and a participle an adjective."""
        source = ITSELF if reading[:2] == (form, LISTED) else reading.source
        pos = reading.pos
        if pos == VERB and reading.lemma == COPULAS.get(self.code):
            pos = "xn" if reading.lemma == form else "x"
        elif pos == VERB and reading.lemma == form:
            pos += "n"
        elif pos == VERB and self._participle.search(form):
            pos = PARTICIPLE + "x" * (source == LISTED)
        elif pos == VERB and (source != LISTED or reading.lemma == self._second.get(form)):
            pos = "v"
        share = RELATED if source == ITSELF and form in self._paradigms.lone else reading.share
        return Reading(reading.lemma, source, share, pos)

    def _read_directly(self, form: str) -> list[Reading]:
        """The lemmas that need no analogy. Of a noun and a verb of one spelling, case tells."""
        spellings = self.spellings(form)
        stem = self._stemmer.stemWord(spellings[-1].lower()) if self._stemmer else form
        if listed := self._listed(spellings) or self._listed(self._respelt(form, spellings)):
            cases = {
                self.fold(x): x[0].isupper()
                for x in reversed([*filter(None, map(self._table.get, spellings))])
            }
            found = [
                Reading(
                    lemma, OTHER_CASE if n else LISTED, 1, NOMINAL if cases.get(lemma) else VERB
                )
                for n, lemma in enumerate(listed)
            ]
            found += [Reading(second)] if (second := self._second.get(spellings[-1])) else []
            related = [*self._listed([listed[0], stem]), *self._of_bases(form)]
            found += self._irregular_verbs(stem, listed[0])
            return found + [
                Reading(lemma, RIVAL, RELATED) for lemma in related if lemma not in listed
            ]
        derived = [
            self._lemmatiser.get_lemma(spellings[0], self._table_code),
            *self._of_bases(form),
        ]
        derived += self._listed([stem]) + self._as_compound(spellings[0])
        return [Reading(self.fold(lemma), DERIVED) for lemma in derived if lemma]

    def _irregular_verbs(self, stem: str, lemma: str) -> list[Reading]:
        """Those with other forms on a noun's stem: cuenta is of contar, since cuentan is."""
        paradigms = self._paradigms
        if len(stem) < SHORTEST_PART or paradigms.pos(lemma) != NOMINAL:
            return []
        verbs = self._listed(stem + tail for tail in paradigms.tails)
        irregular = (x for x in verbs if not x.startswith(self.fold(stem)))
        return [Reading(x, RIVAL, RELATED, VERB) for x in irregular if VERB in paradigms.pos(x)]

    def _listed(self, spellings: Iterable[str]) -> list[str]:
        return list(dict.fromkeys(map(self.fold, filter(None, map(self._table.get, spellings)))))

    def _respelt(self, form: str, spellings: list[str]) -> Iterator[str]:
        """With today's letters, and with an accent on a capital, which often goes without."""
        yield from (plain := self.fold(form), plain.capitalize())
        if form[0].isupper():
            lower = spellings[-1].lower()
            for n in range(len(lower) if form.isupper() else 1):
                for letter in self._paradigms.accents.get(lower[n], ""):
                    yield lower[:n] + letter + lower[n + 1 :]

    def _of_bases(self, form: str) -> Iterator[str]:
        for base in self.bases(form):
            yield from (*self._listed([base]), self.fold(base))

    def _as_compound(self, form: str) -> list[str]:
        """It inflects as its head does: the longest end of it that the table has."""
        for cut in range(SHORTEST_PART, len(form) - SHORTEST_PART):
            head = form[cut:]
            if lemmas := self._listed([head.capitalize()] * self.capitalises_nouns + [head]):
                return [form[:cut] + lemma for lemma in lemmas]
        return []

    def _read_named(self, word: str) -> frozenset[str]:
        return frozenset([self.fold(word), *self._parents(word, of_participle=False)])

    def _parents(self, word: str, of_participle: bool) -> list[str]:
        """The lemmas of a word that is none. What looks like a participle may be a word as well."""
        if len(word) > LONGEST_WORD or self.is_lemma(word):
            return []
        is_participle = bool(self._participle.search(self.fold(word)))
        listed = (r for form in (word, word.capitalize()) for r in self._direct(form))
        lemmas = (reading.lemma for reading in listed if reading.source == LISTED)
        return [
            x for x in lemmas if (is_participle and self._paradigms.pos(x) == VERB) == of_participle
        ]

    def _read_word_keys(self, word: str) -> set[str]:
        return {key for x in self.named(word) for key in (x, *self._paradigms.forms(x))}

    # The libraries

    @cached_property
    def _table(self) -> Mapping[str, str]:
        return self._tables.get_dictionary(self._table_code)

    @cached_property
    def _tables(self) -> Any:
        """The shared factory keeps only eight languages, and would load this one again."""
        from simplemma.strategies import DefaultDictionaryFactory

        return DefaultDictionaryFactory()

    @cached_property
    def _lemmatiser(self) -> Any:
        from simplemma.strategies import DefaultStrategy

        return DefaultStrategy(dictionary_factory=self._tables)

    @cached_property
    def _stemmer(self) -> Any:
        from Stemmer import Stemmer

        with suppress(KeyError):
            return Stemmer(self.code, 0)
        return None

    @cached_property
    def _paradigms(self) -> Paradigms:
        def pairs() -> Iterator[tuple[str, str]]:
            return ((form, lemma.replace("_", "")) for form, lemma in self._table.items())

        code = self._table_code
        return Paradigms([code, version("simplemma")], pairs, VERBS.get(code))
