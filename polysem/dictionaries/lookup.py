"""Finding a dictionary's words and phrases in a text, in any of their forms."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from polysem.dictionaries.dictionary import Dictionary
from polysem.dictionaries.sense import Sense
from polysem.dictionaries.store import key_of
from polysem.text.morphology import GAP, Morphology
from polysem.text.typography import Span

Entry = tuple[Sense, ...]  # the senses that compete for a use


class Found(NamedTuple):
    span: Span
    entry: Entry
    is_function_word: bool = False


class Lookup:
    """No tagger says which lemma a form has, so the senses of all its lemmas compete."""

    def __init__(self, dictionary: Dictionary, forms: Morphology) -> None:
        self._dictionary, self._forms = dictionary, forms
        self._lemmas = lru_cache(maxsize=50_000)(self._read_lemmas)
        self._phrases = lru_cache(maxsize=50_000)(self._read_phrases)
        self.entry = lru_cache(maxsize=50_000)(self._entry)

    def of_word(self, word: str, pos: str | None = None) -> Entry:
        """For a word that a user names: its own entry, or else those of its lemmas."""
        return self.listed(word, pos) or self.entry(word, pos)

    def listed(self, lemma: str, pos: str | None) -> Entry:
        """In this letter case, if the dictionary has it so."""
        senses = self._dictionary.senses(lemma, pos, self._forms.code)
        return tuple(sense for sense in senses if sense.word == lemma) or tuple(senses)

    def occurrences(self, text: str, word: str, pos: str | None) -> list[Found]:
        """Also in the forms that only the dictionary knows."""
        spans, key = self._forms.spans(text, word), key_of(word)
        tokens = self._forms.tokens(text)
        spans += [(a, b) for a, b in tokens if key in self._dictionary.bases(text[a:b])]
        return [Found(span, self.of_word(word, pos)) for span in sorted(set(spans))]

    def all_words(self, text: str, pos: str | None) -> Iterator[Found]:
        """Every word, or the longest phrase that starts at it."""
        spans, done = self._forms.stretches(text), 0
        phrases = self._phrases_in(text, spans, pos) if self._forms.is_spaced else {}
        for number, (start, end) in enumerate(spans):
            if start < done:
                continue
            form = text[start:end]
            if number in phrases:
                found = phrases[number]
            elif self._dictionary.is_wordnet and self._forms.is_function_word(form):
                found = Found((start, end), (), True)
            else:
                found = Found((start, end), self.entry(form, pos))
            if found.entry or all(other != start for other, _ in spans[number + 1 : number + 2]):
                done = found.span[1]
                yield found

    def _entry(self, form: str, pos: str | None) -> Entry:
        lemmas, language = self._lemmas(form), self._forms.code
        senses = (s for lemma in lemmas for s in self._dictionary.senses(lemma, pos, language))
        return tuple(dict.fromkeys(senses))

    def _read_lemmas(self, form: str) -> list[str]:
        return list(dict.fromkeys([*self._forms.lemmas(form), *self._dictionary.bases(form)]))

    def _read_phrases(self, form: str) -> list[list[str]]:
        found = (
            phrase for lemma in self._lemmas(form) for phrase in self._dictionary.phrases(lemma)
        )
        return [phrase.split() for phrase in dict.fromkeys(found)]

    def _phrases_in(self, text: str, spans: Sequence[Span], pos: str | None) -> dict[int, Found]:
        """The longest, by its first word. Its first or its last word must stand as listed, or have
        that as its lemma; the others need only share a lemma with theirs.
        """
        forms, found = [text[start:end] for start, end in spans], dict[int, Found]()

        def is_at(words: list[str], first: int) -> bool:
            places = range(first, first + len(words))
            return (
                0 <= first <= len(spans) - len(words)
                and all(GAP.fullmatch(text, spans[n - 1][1], spans[n][0]) for n in places[1:])
                and all(
                    not {*self._lemmas(word)}.isdisjoint(self._lemmas(forms[n]))
                    for word, n in zip(words, places, strict=True)
                )
            )

        for number, form in enumerate(forms):
            for words in self._phrases(form):
                for first in (n for n in (number, number + 1 - len(words)) if is_at(words, n)):
                    span = spans[first][0], spans[first + len(words) - 1][1]
                    entry = self._dictionary.senses(" ".join(words), pos, self._forms.code)
                    if entry and (first not in found or span > found[first].span):
                        found[first] = Found(span, tuple(entry))
        return found
