"""From mentions to results: their candidates in English WordNet, and the scorer's verdict."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import lru_cache

import numpy as np

from polysem.core.use import Use
from polysem.dictionaries.lookup import Entry
from polysem.dictionaries.sense import Sense
from polysem.dictionaries.wordnets import counted_sense
from polysem.disambiguation.mentions import Mention
from polysem.disambiguation.phrases import Phrase
from polysem.disambiguation.results import Result, answered
from polysem.encoder.states import States
from polysem.model.model import Model
from polysem.text.english import spelling
from polysem.text.languages import ENGLISH


class Resolver:
    def __init__(self, model: Model, has_chances: bool, min_score: float | None) -> None:
        self._name, self._scorer, self._wordnet = model.name, model.wordnet_scorer, model.wordnet
        self._has_chances = has_chances
        self._min_score = model.min_score if min_score is None else min_score
        self._entry = lru_cache(maxsize=50_000)(self._read_entry)

    def resolve(
        self,
        phrases: Sequence[Phrase],
        mentions: Sequence[Mention],
        states: States,
        padded: bool = True,
    ) -> Iterator[Result]:
        """`states` has a row for each phrase."""
        entries = [self._entry(tuple(m.lemmas), m.pos, m.is_name) for m in mentions]
        rows = np.array([m.phrase for m, entry in zip(mentions, entries, strict=True) if entry])
        uses, listed = [phrases[row].use for row in rows], list(filter(None, entries))
        matches = iter(self._scorer.match(uses, listed, states, rows, padded) if uses else [])
        for mention, entry in zip(mentions, entries, strict=True):
            blank = self._blank(phrases[mention.phrase].use, mention)
            if entry:
                match = next(matches).times(mention.chance if self._has_chances else 1)
                yield answered(blank, entry, match, self._min_score)
            else:
                yield blank

    def _read_entry(self, lemmas: tuple[str, ...], pos: str | None, is_name: bool) -> Entry:
        """Where lemmas compete (glass, glasses), the rarer one's senses rank lower."""
        counts = {lemma: 1 + self._wordnet.count(lemma, pos) for lemma in lemmas}
        senses: dict[str, Sense] = {}
        for lemma in sorted(counts, key=lambda lemma: -counts[lemma]):
            for listed in self._wordnet.senses(lemma, pos):
                sense = counted_sense(self._wordnet, lemma, listed)
                rank = listed.rank * max(counts.values()) / counts[lemma]
                if sense.is_name or not is_name:
                    word = listed.key.partition("%")[0]
                    senses.setdefault(listed.synset, replace(sense, word=word, rank=rank))
        return tuple(senses.values())

    def _blank(self, use: Use, mention: Mention) -> Result:
        return Result(
            text=use.form,
            start=use.start,
            end=use.end,
            lemma=use.lemma or spelling(use.form),
            pos=mention.pos,
            status=mention.status,
            reason=mention.reason,
            wordnet=self._wordnet.version,
            model=self._name,
            language=ENGLISH,
            dictionary="wordnet",
        )
