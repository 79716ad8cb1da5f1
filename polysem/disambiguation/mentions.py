"""Which phrases of a sentence get a sense, and as which entries."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from math import log

import numpy as np
from pydantic import Field
from scipy.special import expit, logit, softmax

from polysem.core.params import Group, Share
from polysem.dictionaries.wordnet import WordNet
from polysem.disambiguation.phrases import FUNCTION_WORD, Exclusion, Phrase
from polysem.model.tagger import CLASSES, Tag
from polysem.text.english import spelling

POS_NAMES = {"n": "noun", "v": "verb", "a": "adjective", "r": "adverb"}
NAME = Exclusion("name", "a name, or a part of one, that WordNet does not have")
SMALLEST = 1e-6  # of a probability whose logarithm is taken

Features = dict[str, float]


class RawTextParams(Group):
    """Thresholds on probabilities, set on SemCor dev."""

    function_word: Share
    closed_class: Share
    name: Share
    noun_compound: Share
    other_phrase: Share


class EntryWeights(Group):
    """Of `EntryFinder`'s features. The defaults trust the tagger, times the tag count."""

    join: Features = Field(default={"continues": 1.0})
    pos: Features = Field(default={"class": 1.0, "count": 1.0})


@dataclass(frozen=True)
class Mention:
    """A phrase with the lemmas whose senses compete for it, or the reason that there are none."""

    phrase: int
    lemmas: list[str]
    pos: str | None
    status: str = "ok"
    reason: str | None = None
    chance: float = 1.0  # that the span and the part of speech are right
    is_name: bool = False  # so only senses that WordNet writes with a capital compete


class EntryFinder:
    """Every method takes a sentence's phrases, and their tags."""

    def __init__(self, wordnet: WordNet, params: RawTextParams, weights: EntryWeights) -> None:
        self._wordnet, self._params, self._weights = wordnet, params, weights
        self.count: Callable[[str, str], int] = wordnet.count

    def segment(self, phrases: Sequence[Phrase], tags: Sequence[Tag]) -> list[Mention]:
        """Cover `all_phrases`. A longer entry needs hyphens, or enough evidence."""
        words = word_tags(phrases, tags)
        longest: dict[int, tuple[int, float]] = {}
        doubts = np.zeros(phrases[-1].last)  # the chance that a word is in a refused entry
        for number, phrase in enumerate(phrases):
            chance = 1.0
            if phrase.readings and len(phrase.use.form.split()) > 1:
                chance = expit(_weighed(self.join_features(phrase, words), self._weights.join))
            p, span = self._params, slice(phrase.first, phrase.last)
            if chance > (p.noun_compound if "n" in phrase.readings else p.other_phrase):
                longest[phrase.first] = number, chance
            else:
                doubts[span] = doubts[span].clip(min=chance)
        mentions: list[Mention] = []
        word = 0
        while word in longest:
            number, chance = longest[word]
            phrase, tag = phrases[number], words[word]
            if mentions and mentions[-1].is_name:
                tag = tag._replace(name=max(tag.name, tag.continues))
            if not phrase.exclusion and tag.classes[-1] > self._params.function_word:
                mentions.append(Mention(number, [], None, *FUNCTION_WORD))
            else:
                mention = self.read(number, phrase, tag)
                chance *= mention.chance * (1 - doubts[word])
                mentions.append(replace(mention, chance=float(chance)))
            word = phrase.last
        return _without_parts_of_names(_with_split_verbs(mentions, phrases), phrases)

    def read(self, number: int, phrase: Phrase, tag: Tag, pos: str | None = None) -> Mention:
        """With `pos`, that part of speech, whatever the word is; else the likeliest."""
        is_closed = phrase.is_doubtful and tag.classes[-1] > self._params.closed_class
        if not pos and (phrase.exclusion or is_closed):
            return Mention(number, [], None, *(phrase.exclusion or FUNCTION_WORD))
        is_name = not pos and phrase.use.form[:1].isupper() and tag.name > self._params.name
        if is_name:
            nouns = phrase.readings.get("n", [])
            senses = (sense for lemma in nouns for sense in self._wordnet.senses(lemma, "n"))
            if any(map(self._wordnet.is_proper, senses)):
                return Mention(number, nouns, "n", is_name=True)
            if phrase.readings:
                return Mention(number, [], None, *NAME, is_name=True)
        if not phrase.readings:
            reason = "WordNet has no entry for this word"
            return Mention(number, [], pos, "not_in_wordnet", reason, is_name=is_name)
        if pos and pos not in phrase.readings:
            others = ", ".join(POS_NAMES[other] for other in phrase.readings)
            reason = f"WordNet has no {POS_NAMES[pos]} sense of this word, only: {others}"
            return Mention(number, [], pos, "no_sense_for_pos", reason)
        if pos:
            return Mention(number, phrase.readings[pos], pos)
        if len(phrase.readings) == 1:
            [(pos, lemmas)] = phrase.readings.items()
            return Mention(number, lemmas, pos)
        options = self.pos_features(phrase, tag)
        chances = softmax([_weighed(features, self._weights.pos) for features in options.values()])
        pos = list(options)[chances.argmax()]
        return Mention(number, phrase.readings[pos], pos, chance=float(chances.max()))

    def pos_features(self, phrase: Phrase, tag: Tag) -> dict[str, Features]:
        form = spelling(phrase.use.form)
        return {
            pos: {
                "class": log(max(tag.classes[CLASSES.index(pos)], SMALLEST**5)),
                "count": self._log_count({pos: lemmas}),
                pos: 1,
                "uninflected": form in lemmas,
                "participle": pos == "a" and form.endswith(("ed", "ing")),
            }
            for pos, lemmas in phrase.readings.items()
        }

    def join_features(self, phrase: Phrase, words: Mapping[int, Tag]) -> Features:
        """`words` has each word's tag by its place."""
        inner = [words[word].continues for word in range(phrase.first + 1, phrase.last)]
        odds = float(logit(np.clip(np.mean(inner), SMALLEST, 1 - SMALLEST)))
        pos = next(iter(phrase.readings))
        fits = sum(
            words[phrase.first].classes[CLASSES.index(reading)] for reading in phrase.readings
        )
        return {
            "continues": odds,
            pos: 1,
            "count": (count := self._log_count(phrase.readings)),
            "noun_count": count * (pos == "n"),
            "noun_continues": odds * (pos == "n"),
            "long": phrase.last - phrase.first > 2,
            "class": log(max(fits, 0.01)) * (pos != "n"),
            "noun_class": log(max(words[phrase.last - 1].classes[0], 0.01)) * (pos == "n"),
            "noun_first": log(max(1 - words[phrase.first].classes[1], 0.01)) * (pos == "n"),
            "hyphens": all("-" in x for lemmas in phrase.readings.values() for x in lemmas)
            and "-" not in phrase.use.form,
        }

    def _log_count(self, readings: Mapping[str, list[str]]) -> float:
        return log(1 + sum(self.count(x, pos) for pos, lemmas in readings.items() for x in lemmas))


def word_tags(phrases: Sequence[Phrase], tags: Sequence[Tag]) -> dict[int, Tag]:
    """By each word's place. A word alone comes before the phrases that it starts."""
    return {phrase.first: tag for phrase, tag in reversed([*zip(phrases, tags, strict=True)])}


def _weighed(features: Features, weights: Features) -> float:
    return sum(value * weights.get(name, 0) for name, value in features.items())


def _with_split_verbs(mentions: list[Mention], phrases: Sequence[Phrase]) -> list[Mention]:
    """A verb takes its particle where an object, and no other verb, stands between them."""
    places = {phrases[mention.phrase].first: n for n, mention in enumerate(mentions)}
    for n, verb in enumerate(mentions):
        phrase = phrases[verb.phrase]
        if verb.pos == "v" and phrase.particle in places:
            particle = mentions[end := places[phrase.particle]]
            between = {mention.pos for mention in mentions[n + 1 : end]}
            is_alone = phrases[particle.phrase].last == phrase.particle + 1
            if is_alone and "v" not in between and between & {"n", None}:
                mentions[n] = replace(verb, lemmas=phrase.split)
                reason = f"the particle of {phrase.split[0]}"
                mentions[end] = Mention(particle.phrase, [], None, "function_word", reason)
    return mentions


def _without_parts_of_names(mentions: list[Mention], phrases: Sequence[Phrase]) -> list[Mention]:
    """WordNet's Bush is not the Bush of Rose Bush."""
    for n in range(1, len(mentions)):
        first, second = (phrases[mention.phrase].use for mention in mentions[n - 1 : n + 1])
        is_joined = not first.text[first.end : second.start].strip(". ")
        if is_joined and mentions[n - 1].is_name and mentions[n].is_name:
            for place in (n - 1, n):
                mention = mentions[place]
                if mention.lemmas and " " not in phrases[mention.phrase].use.form:
                    mentions[place] = Mention(mention.phrase, [], None, *NAME, is_name=True)
    return mentions
