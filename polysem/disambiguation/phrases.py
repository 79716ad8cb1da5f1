"""The stretches of a sentence that may be WordNet entries, as far as their spelling tells."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from polysem.core.use import Use
from polysem.dictionaries.lemmas import BOUND, Lemmatizer, Readings
from polysem.text import function_words as closed
from polysem.text.english import word_spans

LONGEST_OBJECT = 4  # words between a verb and its particle


class Exclusion(NamedTuple):
    """Why a word gets no sense."""

    status: str
    reason: str


FUNCTION_WORD = Exclusion("function_word", "a function word here, which WordNet does not cover")
CONTRACTION = Exclusion("function_word", "a part of a contraction")
ADDRESS = Exclusion(
    "address_or_code", "an address, a file name or code, and no word of the language"
)


def other_word(chances: Mapping[str, float]) -> Exclusion:
    lemma = max(chances, key=lambda lemma: chances[lemma])
    return Exclusion("other_word", f"here a form of {lemma}; --pos overrules that")


@dataclass(frozen=True)
class Phrase:
    """The words `first:last` of a sentence."""

    first: int
    last: int
    use: Use
    readings: Readings
    exclusion: Exclusion | None = None
    is_doubtful: bool = False  # often a function word
    particle: int | None = None  # the word with which it may be a split verb
    split: list[str] = field(default_factory=list)  # that verb's lemmas


class Sentence:
    def __init__(self, text: str, lemmatizer: Lemmatizer) -> None:
        self._text, self._lemmatizer = text, lemmatizer
        self._addresses = closed.address_spans(text)
        self._spans = word_spans(text)
        self._words = lemmatizer.words(text, self._spans)

    def all_phrases(self) -> list[Phrase]:
        """Each word, and each longer run that may be an entry. An address is one phrase."""
        phrases = []
        for first, last, readings in self._lemmatizer.phrases(self._text, self._spans):
            if not any(word in self._address_of for word in range(first, last)):
                phrases.append(self._phrase(first, last, readings))
            elif last == first + 1:
                use = Use(self._text, *self._address_of[first], "")
                if phrases and phrases[-1].use == use:
                    first = phrases.pop().first
                phrases.append(Phrase(first, last, use, {}, ADDRESS))
        return phrases

    def phrases_of(self, word: str) -> list[Phrase]:
        """Where the word stands in any form; a phrasal verb also apart from its particle."""
        found = self._lemmatizer.occurrences(word, self._text)
        phrases = [self._with_prefix(self._phrase(a, b, rs, False)) for a, b, _, rs in found]
        *verb, particle = word.lower().replace("_", " ").split() or [""]
        if len(verb) == 1 and particle in closed.PARTICLES:
            for first, last, _, _ in self._lemmatizer.occurrences(verb[0], self._text):
                phrase = self._phrase(first, last, {})
                if phrase.particle and self._words[phrase.particle] == particle:
                    phrases.append(self._phrase(first, last, {"v": phrase.split}, False))
        return sorted(phrases, key=lambda phrase: phrase.first)

    def _with_prefix(self, phrase: Phrase) -> Phrase:
        """The cent of "per cent" is no word of its own."""
        first, last = phrase.first - 1, phrase.last
        is_bound = first >= 0 and self._words[first] in BOUND
        readings = is_bound and self._lemmatizer.readings("".join(self._words[first:last]))
        return self._phrase(first, last, readings) if readings else phrase

    @cached_property
    def _address_of(self) -> dict[int, tuple[int, int]]:
        places = {place: span for span in self._addresses for place in range(*span)}
        return {n: places[start] for n, (start, _) in enumerate(self._spans) if start in places}

    def _phrase(self, first: int, last: int, readings: Readings, may_split: bool = True) -> Phrase:
        use = Use(self._text, self._spans[first][0], self._spans[last - 1][1], "")
        if first in self._address_of:
            return Phrase(first, last, use, readings, ADDRESS)
        word = self._words[first]
        is_acronym = len(word) > 1 and use.form.isupper() and not self._is_shouted(first)
        if last > first + 1 or is_acronym:
            return Phrase(first, last, use, readings)
        if word in closed.CLITICS or self._words[last : last + 1] == ["n't"]:
            return Phrase(first, last, use, readings, CONTRACTION)
        if word in closed.ALWAYS:
            return Phrase(first, last, use, readings, FUNCTION_WORD)
        if word in closed.NO_NOUNS:
            readings = {pos: lemmas for pos, lemmas in readings.items() if pos != "n"}
        if word in closed.SOMETIMES or (word in closed.NO_NOUNS and not readings):
            return Phrase(first, last, use, readings, None if readings else FUNCTION_WORD, True)
        particle = self._particle(first) if may_split else None
        if particle and (split := self._lemmatizer.readings(word, self._words[particle]).get("v")):
            return Phrase(first, last, use, readings, particle=particle, split=split)
        return Phrase(first, last, use, readings)

    def _is_shouted(self, word: int) -> bool:
        """Whether the words beside it are in capitals too."""
        near = self._spans[max(word - 1, 0) : word + 2]
        return len(near) > 1 and self._text[near[0][0] : near[-1][1]].isupper()

    def _particle(self, verb: int) -> int | None:
        end, limit = verb + 1, min(verb + LONGEST_OBJECT + 3, len(self._spans))
        while end < limit and not self._text[self._spans[end - 1][1] : self._spans[end][0]].strip():
            end += 1
        place = closed.particle_of(self._words[verb:end], LONGEST_OBJECT)
        return place and verb + place
