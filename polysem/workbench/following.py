"""How the uses that nobody has judged follow those that somebody has."""

from typing import NamedTuple

import numpy as np

from polysem.core.vectors import Vectors
from polysem.dictionaries.sense import NO_SENSE
from polysem.model.classifier import WordClassifier
from polysem.model.manifest import ClassifierSpec
from polysem.model.match import Floats
from polysem.workbench.state import UNSORTED, State


class Followed(NamedTuple):
    labels: list[str]  # the id of each use's sense
    certainty: Floats  # the lead of each use's sense over the next; of a lone sense, how typical


class Follower:
    """The word's classifier, with the clusters as its prior. A use that has none casts no vote."""

    def __init__(self, features: Vectors, spec: ClassifierSpec) -> None:
        self._classifier, self._kind = WordClassifier(features, spec), spec.clusters
        self._typicality = -np.linalg.norm(self._classifier.points, axis=1)

    def follow(self, state: State) -> Followed:
        names = [sense.id for sense in state.senses]
        held = {use: names.index(name) for use, name in state.held.items() if name != NO_SENSE}
        first = np.array(list(map(names.index, state.owners)))[state.clusters]
        is_sorted = np.array(state.clusters) != UNSORTED
        prior = np.where(is_sorted[:, None], np.eye(len(names))[first], 1)
        chances = self._classifier.chances(prior, held, self._kind, is_sorted)
        senses = chances.argmax(1) if held else np.where(is_sorted, first, chances.argmax(1))
        labels = [state.held.get(use) or names[n] for use, n in enumerate(senses.tolist())]
        if len(names) == 1:
            return Followed(labels, self._typicality)
        chosen = chances[np.arange(len(senses)), senses]
        others = np.where(np.eye(len(names), dtype=bool)[senses], 0, chances).max(1)
        return Followed(labels, chosen - others)
