"""The logits of English uses' candidate senses in WordNet."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from functools import cached_property, lru_cache

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor
from torch.nn.utils.rnn import pad_sequence

from polysem.core.cache import cached_rows
from polysem.core.keys import content_key
from polysem.core.use import Use
from polysem.core.vectors import Vectors, mean_direction
from polysem.encoder.states import States
from polysem.heads.inputs import Inputs, Rows
from polysem.model.head import Head
from polysem.model.model import Model
from polysem.papers.dece2s.model import WordMatcher
from polysem.papers.dece2s.stored import load_matcher
from polysem.text.languages import ENGLISH

CPU = torch.device("cpu")


class WordNetScorer(ABC):
    """scale * match(use, gloss) - prior * log(rank)."""

    def __init__(self, model: Model) -> None:
        self._model, tagging = model, model.tagging_model
        assert tagging.manifest.tagging
        self.reader = tagging.head(tagging.manifest.tagging.head)  # makes the tagger's states
        self._gloss = lru_cache(maxsize=50_000)(model.wordnet.gloss_use)

    def logits(
        self,
        uses: Sequence[Use],
        states: States,
        rows: Rows,
        synsets: Sequence[str],
        ranks: Sequence[NDArray[np.float32]],
    ) -> Tensor:
        """For these `rows` of the uses, padded with -inf. `states` are the reader's, and `synsets`
        holds the first use's candidates, then the second's, and so on.
        """

        def contexts(head: Head) -> Vectors:
            if head.params == self.reader.params:
                return self._contexts(head, states, rows)
            fresh = head.encode([uses[row] for row in rows])
            return self._contexts(head, fresh, np.arange(len(rows)))

        sizes, (names, places) = list(map(len, ranks)), np.unique(synsets, return_inverse=True)
        vectors = mean_direction(list(map(contexts, self._model.heads(ENGLISH)))).repeat(sizes, 0)
        matches = self._match(vectors, self._glosses(names.tolist())[places])
        scoring = self._model.manifest.wordnet
        flat = scoring.scale * matches - scoring.prior * np.log(np.hstack(ranks))
        return pad_sequence(list(torch.from_numpy(flat).split(sizes)), True, -torch.inf)

    @abstractmethod
    def _contexts(self, head: Head, states: States, rows: Rows) -> Vectors: ...

    @abstractmethod
    def _glosses(self, synsets: Sequence[str]) -> Vectors: ...

    def _match(self, contexts: Vectors, glosses: Vectors) -> Vectors:
        return (contexts * glosses).sum(1)


class CosineScorer(WordNetScorer):
    """The sense space's, with WordNet's stored vectors."""

    def __init__(self, model: Model) -> None:
        super().__init__(model)
        self._definitions = model.definitions

    def _contexts(self, head: Head, states: States, rows: Rows) -> Vectors:
        return head.projection.project(head.projection.inputs(states, rows))

    def _glosses(self, synsets: Sequence[str]) -> Vectors:
        return self._definitions.vectors(list(map(self._gloss, synsets)))


class MatchingScorer(WordNetScorer):
    """A word matcher's. Its glosses go through the uses' encoder, when they are first needed."""

    def __init__(self, model: Model, head: Head) -> None:
        super().__init__(model)
        self._head = head

    @cached_property
    def _matcher(self) -> WordMatcher:
        return load_matcher(self._head.folder)

    def _contexts(self, head: Head, states: States, rows: Rows) -> Vectors:
        return self._matcher.contexts(Inputs(states, rows, CPU)).numpy()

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

    def _match(self, contexts: Vectors, glosses: Vectors) -> Vectors:
        return self._matcher.match(torch.from_numpy(contexts), torch.from_numpy(glosses)).numpy()
