"""The logits of English targets' candidate senses, by a model of either format."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Protocol

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor
from torch.nn.utils.rnn import pad_sequence

from polysem.core.keys import content_key
from polysem.core.use import Use
from polysem.encoder.states import States
from polysem.papers.dece2s.stored import load_head
from polysem.senses.candidates import Glosses, Rows, match_candidates
from polysem.senses.inputs import Inputs
from polysem.senses.neighbours import NeighbourParams, neighbour_vectors
from polysem.senses.projection import head_inputs
from polysem.senses.space import Space, joined
from polysem.senses.target_encoder import TargetEncoder
from polysem.senses.vector_cache import VectorCache
from polysem.text.languages import ENGLISH

Ranks = Sequence[NDArray[np.float32]]


class Scorer(Protocol):
    reader: TargetEncoder  # whose encoder's states the tagger reads

    def logits(
        self, uses: Sequence[Use], states: States, rows: Rows, synsets: Sequence[str], ranks: Ranks
    ) -> Tensor:
        """For these `rows` of the uses, padded with -inf. `synsets` holds the first one's
        candidates, then the second's, and so on.
        """


def scorer_of(space: Space) -> Scorer:
    return FirstFormatScorer(space) if space.is_first_format(ENGLISH) else SpaceScorer(space)


class SpaceScorer:
    def __init__(self, space: Space) -> None:
        settings, self._definitions = space.model.settings("calibration.json"), space.definitions
        self._scale, self._prior = settings["scale"], settings["prior"]
        self.reader = space.head(f"heads/{settings['tagged_by']}")
        self._heads = space.route(ENGLISH).heads
        self._gloss = lru_cache(maxsize=50_000)(space.wordnet.gloss_use)

    def logits(
        self, uses: Sequence[Use], states: States, rows: Rows, synsets: Sequence[str], ranks: Ranks
    ) -> Tensor:
        def vectors(head: TargetEncoder) -> NDArray[np.float32]:
            network = head.projection
            if head is self.reader:
                return network.project(head_inputs(states, network.context, uses=rows))
            return network.vectors(head.encode([uses[row] for row in rows]))

        sizes, (names, places) = list(map(len, ranks)), np.unique(synsets, return_inverse=True)
        contexts = joined(list(map(vectors, self._heads))).repeat(sizes, 0)
        glosses = self._definitions.vectors(list(map(self._gloss, names.tolist())))[places]
        flat = self._scale * (contexts * glosses).sum(1) - self._prior * np.log(np.hstack(ranks))
        return pad_sequence(list(torch.from_numpy(flat).split(sizes)), True, -torch.inf)


class FirstFormatScorer:
    """Its glosses go through the text's own encoder, when they are first needed."""

    def __init__(self, space: Space) -> None:
        model, self._wordnet, self.reader = space.model, space.wordnet, space.head("wsd/best")
        self._head = load_head(self.reader.folder)
        self._near = NeighbourParams(**model.settings("calibration.json").get("neighbours", {}))
        self._cache = VectorCache(content_key(sorted(self.reader.folder.iterdir()), self._near))

    def logits(
        self, uses: Sequence[Use], states: States, rows: Rows, synsets: Sequence[str], ranks: Ranks
    ) -> Tensor:
        contexts = self._head.contexts(Inputs(states, rows, self._head.device))
        return match_candidates(self._head, contexts, self._glosses(synsets), ranks)

    def _glosses(self, synsets: Sequence[str]) -> Tensor:
        wordnet, encoder = self._wordnet, self.reader.encoder

        def vectors(places: list[int]) -> NDArray[np.float32]:
            names = [synsets[n] for n in places]
            uses = list(map(wordnet.gloss_use, names))
            neighbours = neighbour_vectors(names, wordnet, encoder, self._near)
            glosses = Glosses(uses, encoder.encode(uses), wordnet, neighbours)
            return glosses.vectors(self._head, np.arange(len(names))).numpy()

        return torch.from_numpy(self._cache.filled(list(map(self._text, synsets)), vectors))

    def _text(self, name: str) -> str:
        synset = self._wordnet.synset(name)
        return f"{synset.lexicographer_file} {self._wordnet.gloss_use(name).text} {synset.pointers}"
