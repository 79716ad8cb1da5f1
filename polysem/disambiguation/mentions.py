"""Which stretches of a sentence get a sense, and as which entries."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from polysem.core.params import Section, Share
from polysem.core.use import Use
from polysem.dictionaries.lemmas import Lemmatizer, Readings
from polysem.dictionaries.wordnet import WordNet
from polysem.disambiguation.tagger import CLASSES
from polysem.text.english import word_spans

POS_NAMES = {"n": "noun", "v": "verb", "a": "adjective", "r": "adverb"}


class RawTextParams(Section):
    """Thresholds on the tagger's probabilities, set on SemCor dev. They lean one way because a
    skipped word or a split compound is a sure error.
    """

    section = "raw_text"
    function_word: Share = 0.95
    noun_compound: Share = 0.1
    other_phrase: Share = 0.3


@dataclass(frozen=True)
class Phrase:
    """The words `first:last` of a sentence."""

    first: int
    last: int
    use: Use
    readings: Readings


@dataclass(frozen=True)
class Mention:
    """A phrase with the lemmas whose senses compete for it, or the reason that there are none."""

    phrase: int
    lemmas: list[str]
    pos: str | None
    status: str = "ok"
    reason: str | None = None


def all_phrases(sentence: str, lemmatizer: Lemmatizer) -> list[Phrase]:
    spans = word_spans(sentence)
    return [
        Phrase(first, last, Use(sentence, spans[first][0], spans[last - 1][1], ""), readings)
        for first, last, readings in lemmatizer.phrases(sentence, spans)
    ]


def phrases_of(word: str, sentence: str, lemmatizer: Lemmatizer) -> list[Phrase]:
    return [
        Phrase(first, last, Use(sentence, *span, ""), readings)
        for first, last, span, readings in lemmatizer.occurrences(word, sentence)
    ]


def segment(
    phrases: Sequence[Phrase],
    classes: NDArray[np.float32],
    continues: NDArray[np.float32],
    wordnet: WordNet,
    params: RawTextParams,
) -> list[Mention]:
    """Cover `all_phrases` of a sentence. A longer entry needs hyphens, or the tagger's assent."""
    joins = {p.first: continues[n] for n, p in enumerate(phrases) if p.last == p.first + 1}
    longest: dict[int, int] = {}
    for number, phrase in enumerate(phrases):
        inner = [joins[word] for word in range(phrase.first + 1, phrase.last)]
        enough = params.noun_compound if "n" in phrase.readings else params.other_phrase
        if len(phrase.use.form.split()) == 1 or np.mean(inner) > enough:
            longest[phrase.first] = number
    mentions, word = [], 0
    while word in longest:
        number = longest[word]
        phrase = phrases[number]
        if classes[number][-1] > params.function_word:
            reason = "a function word here, which WordNet does not cover"
            mentions.append(Mention(number, [], None, "function_word", reason))
        else:
            mentions.append(read_as(number, phrase, classes[number], wordnet))
        word = phrase.last
    return mentions


def read_as(
    number: int,
    phrase: Phrase,
    classes: NDArray[np.float32],
    wordnet: WordNet,
    pos: str | None = None,
) -> Mention:
    """With `pos`, that part of speech; else the likeliest by the tagger and WordNet's counts."""
    if not phrase.readings:
        return Mention(number, [], pos, "not_in_wordnet", "WordNet has no entry for this word")
    if pos and pos not in phrase.readings:
        others = ", ".join(POS_NAMES[other] for other in phrase.readings)
        reason = f"WordNet has no {POS_NAMES[pos]} sense of this word, only: {others}"
        return Mention(number, [], pos, "no_sense_for_pos", reason)
    chances = {
        option: classes[CLASSES.index(option)] * (1 + sum(wordnet.count(x, option) for x in lemmas))
        for option, lemmas in phrase.readings.items()
    }
    pos = pos or max(chances, key=chances.__getitem__)
    return Mention(number, phrase.readings[pos], pos)
