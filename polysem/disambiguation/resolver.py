"""From mentions to results: candidates, their probabilities, and their descriptions."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import lru_cache

import numpy as np
import torch
from torch.nn.functional import pad

from polysem.core.use import Use
from polysem.dictionaries.wordnet import SUPERSENSES, WordSense
from polysem.disambiguation.mentions import Mention
from polysem.disambiguation.phrases import Phrase
from polysem.disambiguation.results import NO_FIT, Alternative, Result
from polysem.encoder.states import States
from polysem.model.model import Model
from polysem.text.english import spelling
from polysem.text.languages import ENGLISH


class Resolver:
    def __init__(self, model: Model, has_chances: bool) -> None:
        self._name, self._scorer, self._wordnet = model.name, model.wordnet_scorer, model.wordnet
        self._scoring, self._has_chances = model.manifest.wordnet, has_chances
        self._facts = lru_cache(maxsize=None)(self._read_facts)

    @torch.no_grad()
    def resolve(
        self, phrases: Sequence[Phrase], mentions: Sequence[Mention], states: States
    ) -> Iterator[Result]:
        candidates = [self._candidates(mention) for mention in mentions]
        no_sense, least = self._scoring.no_sense, self._scoring.least
        fewest = 2 if no_sense is None else 1
        doubtful = [n for n, senses in enumerate(candidates) if len(senses) >= fewest]
        chances: dict[int, list[float]] = {}
        fits: dict[int, float] = {}
        if doubtful:
            targets = np.array([mentions[n].phrase for n in doubtful])
            synsets = [sense.synset for n in doubtful for sense in candidates[n]]
            ranks = [np.array(list(candidates[n].values()), dtype=np.float32) for n in doubtful]
            uses = [phrase.use for phrase in phrases]
            logits = self._scorer.logits(uses, states, targets, synsets, ranks)
            if no_sense is not None and least is not None:
                evidence = (logits / self._scoring.temperature).logsumexp(-1) - least
                fits = dict(zip(doubtful, evidence.sigmoid().tolist(), strict=True))
                logits = pad(logits, (0, 1), value=-torch.inf)
                logits[[len(senses) == 1 for senses in ranks], -1] = no_sense
            rows = (logits / self._scoring.temperature).softmax(-1).tolist()
            chances = dict(zip(doubtful, rows, strict=True))
        for n, mention in enumerate(mentions):
            share = mention.chance if self._has_chances else 1
            scored = zip(candidates[n], [share * x for x in chances.get(n, [1.0])], strict=False)
            result = self._result(
                phrases[mention.phrase].use, mention, sorted(scored, key=lambda s: -s[1])
            )
            if n in fits:
                result = replace(
                    result, fit=round(fits[n], 4), flag=NO_FIT if fits[n] < 0.5 else None
                )
            yield result

    def _candidates(self, mention: Mention) -> dict[WordSense, float]:
        """Senses with their ranks. Where lemmas compete (glass, glasses), the rarer ranks lower."""
        entries = [self._wordnet.senses(lemma, mention.pos) for lemma in mention.lemmas]
        counts = [1 + self._wordnet.count(lemma, mention.pos) for lemma in mention.lemmas]
        ranks: dict[str, tuple[WordSense, float]] = {}
        for senses, count in sorted(zip(entries, counts, strict=True), key=lambda e: -e[1]):
            for sense in filter(self._wordnet.is_proper, senses) if mention.is_name else senses:
                ranks.setdefault(sense.synset, (sense, sense.rank * max(counts) / count))
        return dict(ranks.values())

    def _result(self, use: Use, mention: Mention, scored: list[tuple[WordSense, float]]) -> Result:
        result = Result(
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
        if not scored:
            return result
        best, *others = (self._describe(*pair) for pair in scored)
        lemma = best.sense_key.partition("%")[0]
        return replace(result, lemma=lemma, alternatives=others, **vars(best))

    def _describe(self, sense: WordSense, chance: float) -> Alternative:
        gloss, supersense, *names = self._facts(sense.synset)
        return Alternative(sense.key, sense.synset, gloss, supersense, round(chance, 4), *names)

    def _read_facts(self, name: str) -> tuple[str | None, ...]:
        synset = self._wordnet.synset(name)
        supersense = SUPERSENSES[synset.lexicographer_file]
        return synset.definition, supersense, self._wordnet.name_of(synset), self._wordnet.ili(name)
