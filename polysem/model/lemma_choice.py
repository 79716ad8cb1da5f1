"""Which of its possible lemmas a word has in its context. Every job asks here.

A log-linear model weighs each `Reading` by its source, its share and the tagger's probability of
its part of speech, against "none of these".
"""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from math import exp, log
from typing import NamedTuple

import numpy as np
import torch
from numpy.typing import NDArray

from polysem.core.use import Use
from polysem.model.manifest import WordThresholds
from polysem.model.model import Model
from polysem.model.tagger import CLASSES, Tag, Tagger, link_logits
from polysem.text.folding import folded
from polysem.text.morphology import PARTICIPLE, Reading, Word

FLOOR = 0.005  # added to the tagger's probability, since a lemma's part of speech may be misjudged
FARTHEST_VERB = 3  # words after its particle
NONE_OF_THESE = {"none": 1.0}

Features = dict[str, float]
Chances = dict[str, float]  # by lemma


class TaggedWord(NamedTuple):
    chances: Chances
    tag: Tag | None  # a model may have no tagger for the language
    verb: int | None = None  # of a particle, the place of the word that it belongs to


def features(reading: Reading, tag: Tag | None) -> Features:
    source = reading.source
    plain = {source: 1, f"{source}_share": log(reading.share)}
    if not tag:
        return plain
    is_participle, adjective = reading.pos.startswith(PARTICIPLE), tag.classes[CLASSES.index("a")]
    kind = "participle" if is_participle else source
    return plain | {
        "class": log(tag.chance(reading.pos) + FLOOR),
        f"{kind}_as_adjective": adjective,
        f"{source}_participle": is_participle,
        f"{source}_verb": tag.chance("v") * reading.pos.startswith("v"),
    }


class LemmaChooser:
    def __init__(
        self,
        model: Model,
        language: str,
        tagger: Tagger | None,
        weights: Features,
        thresholds: WordThresholds,
    ) -> None:
        self._model, self._language, self._weights = model, language, weights
        self.forms = model.morphology(language, is_quiet=True)
        self.tagger, self.thresholds = tagger, thresholds

    def tags(self, uses: Sequence[Use], side: int | None) -> Sequence[Tag | None]:
        """The head holds their states, so that their vectors need no second pass."""
        if not self.tagger:
            return [None] * len(uses)
        return self.tags_of(self._model.windows(uses, self._language, side), uses)

    def tags_of(self, windows: Sequence[Use], uses: Sequence[Use]) -> Sequence[Tag | None]:
        if not self.tagger or not uses:
            return [None] * len(uses)
        return self.tagger.tag(self._model.heads(self._language)[0].held_inputs(windows), uses)

    def chances(self, readings: Sequence[Reading], tag: Tag | None) -> Chances:
        found: Chances = defaultdict(float)
        odds = [self._odds(features(reading, tag)) for reading in readings]
        total = sum(odds) + self._odds(NONE_OF_THESE)
        for reading, value in zip(readings, odds, strict=True):
            found[reading.lemma] += value / total
        return dict(found)

    def _odds(self, values: Mapping[str, float]) -> float:
        return exp(sum(value * self._weights.get(name, 0) for name, value in values.items()))

    def sentence(
        self, text: str, words: Sequence[Word], tags: Sequence[Tag | None], for_senses: bool = False
    ) -> list[TaggedWord]:
        """All of a sentence's words. A verb's lemmas take its particle.

        `for_senses`, a word that passes as a content word has the chances that it has as one.
        """
        tagged: list[TaggedWord] = []
        for word, tag in zip(words, tags, strict=True):
            last = tagged[-1].tag if tagged else None
            if tag and last and text[words[len(tagged) - 1].span[1] : word.span[0]] == " ":
                tag = self._after(last, tag)
            judged = self.as_content_word(tag) if for_senses else tag
            tagged.append(TaggedWord(self.chances(word.readings, judged), tag))
        known = [tag for tag in tags if tag]
        for place, tag in enumerate(known if self.forms.particles else []):
            particle = folded(text[slice(*words[place].span)])
            if particle in self.forms.particles and tag.particle > self.thresholds.least / 2:
                links = self._links(text, words, known, place)
                for verb in np.flatnonzero(links > FLOOR).tolist():
                    tagged[verb] = self._joined(
                        tagged[verb], words[verb], particle, float(links[verb])
                    )
                if links.max() > 0.5:
                    tagged[place] = tagged[place]._replace(verb=int(links.argmax()))
        return tagged

    def as_content_word(self, tag: Tag | None) -> Tag | None:
        if not tag or tag.classes[-1] > self.thresholds.function_word:
            return tag
        *content, function = tag.classes
        return tag._replace(classes=[*(x / (1 - function + FLOOR) for x in content), 0])

    def _after(self, last: Tag, tag: Tag) -> Tag:
        """A word that may be a name goes on with one."""
        goes_on = last.name > self.thresholds.name and tag.name > 1 - self.thresholds.name
        return tag._replace(name=max(tag.name, last.name)) if goes_on else tag

    def _links(
        self, text: str, words: Sequence[Word], tags: Sequence[Tag], place: int
    ) -> NDArray[np.float64]:
        """For each word, the chance that it is a verb and this one its particle."""
        particle = folded(text[slice(*words[place].span)])
        pointed = link_logits(torch.from_numpy(np.array([tag.pointer for tag in tags])))[place]
        may_be_verb = [
            n <= place + FARTHEST_VERB
            and any("v" in reading.pos for reading in word.readings)
            and particle in self.forms.particles_near(text, word.span)
            for n, word in enumerate(words)
        ]
        odds = pointed.softmax(0).numpy() * may_be_verb * [tag.chance("v") + FLOOR for tag in tags]
        return np.asarray(tags[place].particle * odds / (odds.sum() + FLOOR**2))

    def _joined(self, tagged: TaggedWord, word: Word, particle: str, link: float) -> TaggedWord:
        verbs = self.chances([r for r in word.readings if "v" in r.pos], tag := tagged.tag)
        chances = {lemma: chance * (1 - link) for lemma, chance in tagged.chances.items()}
        for lemma, chance in verbs.items():
            share = link * chance / sum(verbs.values())
            chances[particle + lemma] = chances.get(particle + lemma, 0) + share
        assert tag
        classes = [x * (1 - link) + link * (n == 1) for n, x in enumerate(tag.classes)]
        return TaggedWord(chances, tag._replace(classes=classes, name=tag.name * (1 - link)))
