"""English uses against WordNet's senses, from the encoder's states that the tagger has read."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from functools import cached_property, lru_cache

import numpy as np
import torch
from torch import Tensor

from polysem.core.cache import cached_rows
from polysem.core.keys import content_key
from polysem.core.use import Use
from polysem.core.vectors import Vectors, mean_direction
from polysem.dictionaries.lookup import Entry
from polysem.encoder.states import States
from polysem.heads.inputs import Inputs, Rows
from polysem.model.head import Head
from polysem.model.match import Match, matches
from polysem.model.model import Model
from polysem.model.scorer import Scorer
from polysem.papers.dece2s.model import WordMatcher
from polysem.papers.dece2s.stored import load_matcher
from polysem.text.languages import ENGLISH

CPU = torch.device("cpu")


class WordNetScorer(ABC):
    def __init__(self, model: Model) -> None:
        self._model, tagging = model, model.tagging_model
        assert tagging.manifest.tagging
        self.reader = tagging.head(tagging.manifest.tagging.head)  # makes the tagger's states

    @abstractmethod
    def match(
        self,
        uses: Sequence[Use],
        entries: Sequence[Entry],
        states: States,
        rows: Rows,
        padded: bool,
    ) -> list[Match]:
        """The uses are these `rows` of the reader's `states`."""

    def _states(
        self, head: Head, uses: Sequence[Use], states: States, rows: Rows, padded: bool
    ) -> tuple[States, Rows]:
        if head.params == self.reader.params:
            return states, rows
        return head.encode(uses, padded), np.arange(len(uses))


class SpaceScorer(WordNetScorer):
    """The sense space's, which hands on to the one scorer."""

    def __init__(self, model: Model) -> None:
        super().__init__(model)
        self._scorer = Scorer(model)

    def match(
        self,
        uses: Sequence[Use],
        entries: Sequence[Entry],
        states: States,
        rows: Rows,
        padded: bool,
    ) -> list[Match]:
        def through(head: Head) -> Vectors:
            inputs = head.projection.inputs(*self._states(head, uses, states, rows, padded))
            return head.projection.project(inputs)

        vectors = mean_direction(list(map(through, self._model.heads(ENGLISH))))
        topics = through(self._model.topic_heads(ENGLISH)[0]) if self._model.stores_topics else None
        reader = self._scorer.reader
        topics = reader.no_topics(len(uses)) if topics is None else topics
        read = reader.uses(uses, vectors=(vectors, vectors[:, :0]), topics=topics)
        return self._scorer.match(uses, entries, read=read)


class MatchingScorer(WordNetScorer):
    """A word matcher's softmax. Its glosses go through the uses' encoder, when first needed."""

    def __init__(self, model: Model, head: Head) -> None:
        super().__init__(model)
        self._head, self._gloss = head, lru_cache(maxsize=50_000)(model.wordnet.gloss_use)

    @cached_property
    def _matcher(self) -> WordMatcher:
        return load_matcher(self._head.folder)

    @torch.no_grad()
    def match(
        self,
        uses: Sequence[Use],
        entries: Sequence[Entry],
        states: States,
        rows: Rows,
        padded: bool,
    ) -> list[Match]:
        sizes, synsets = list(map(len, entries)), [s.synset for entry in entries for s in entry]
        names, places = np.unique(np.array(synsets), return_inverse=True)
        inputs = Inputs(*self._states(self._head, uses, states, rows, padded), CPU)
        contexts = self._matcher.contexts(inputs).repeat_interleave(torch.tensor(sizes), 0)
        glosses = torch.from_numpy(self._glosses(names.tolist())[places])
        logits = self._matcher.match(contexts, glosses).double().split(sizes)
        return [self._match(row[None].numpy(), x) for row, x in zip(logits, entries, strict=True)]

    def _match(self, logits: Vectors, entry: Entry) -> Match:
        return matches(logits, None, np.ones(len(entry), bool), range(len(entry)))[0]

    def _glosses(self, synsets: Sequence[str]) -> Vectors:
        def compute(places: list[int]) -> Vectors:
            names = [synsets[n] for n in places]
            states = self._head.encode(list(map(self._gloss, names)))
            return self._gloss_vectors(names, Inputs(states, np.arange(len(names)), CPU)).numpy()

        key = content_key(self._head.setting, sorted(self._head.folder.iterdir()))
        return cached_rows("glosses", key, list(map(self._gloss_key, synsets)), compute)

    def _gloss_key(self, synset: str) -> str:
        return self._gloss(synset).text

    def _gloss_vectors(self, synsets: Sequence[str], inputs: Inputs) -> Tensor:
        return self._matcher.glosses(inputs)
