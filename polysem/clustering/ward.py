"""Ward clustering of one word's context vectors."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike, NDArray
from scipy.cluster.hierarchy import fcluster, ward

from polysem.clustering.rules import Rule, WardParams
from polysem.core.errors import PolysemError

MAX_CONTEXTS = 200_000  # of one word

Vectors = NDArray[np.floating[Any]]
Labels = NDArray[np.intp]


def check_size(word: str, contexts: int) -> None:
    if contexts > MAX_CONTEXTS:
        raise PolysemError(f"{word} has {contexts:,} contexts, over the limit of {MAX_CONTEXTS:,}")


class Clustering:
    """From one word's vectors to its senses, for the commands and the pipeline alike.

    A context without the word shapes no sense, and joins the nearest one. `counts` are the numbers
    of senses that a rule may choose from.
    """

    def __init__(
        self, vectors: Vectors, has_word: ArrayLike, counts: Sequence[int], params: WardParams
    ) -> None:
        found = np.asarray(has_word, dtype=bool)
        self.shaping, self.vectors = found if found.any() else ~found, vectors
        self._shaping_vectors = vectors if self.shaping.all() else vectors[self.shaping]
        self._counts = [
            n for n in counts if n <= len(self._shaping_vectors) / params.smallest_mean_size
        ] or [2]
        self._tree = Tree(self._shaping_vectors, params)

    def cuts(self) -> list[Labels]:
        """For each number of senses that so many contexts allow, from the fewest."""
        return [self.senses(Rule("clusters", count, True)) for count in sorted(self._counts)]

    def senses(self, rule: Rule, fewest: int = 1) -> Labels:
        """The rule takes at least `fewest`, if so many contexts allow that."""
        labels = self._tree.labels(rule, [n for n in self._counts if n >= fewest] or self._counts)
        if self.shaping.all():
            return labels
        senses = nearest_centre(self.vectors, self._shaping_vectors, labels)
        senses[self.shaping] = labels
        return senses


class Tree:
    """Ward's tree. Senses count from 1, as they first occur.

    Of very many contexts it takes a sample, and the others join the nearest centre.
    """

    def __init__(self, vectors: Vectors, params: WardParams | None = None) -> None:
        self._params, self._vectors, self._sample = params or WardParams(), vectors, vectors
        if len(vectors) > (most := self._params.most_merged):
            self._sample = np.random.default_rng(0).choice(vectors, most, replace=False)
        self._cuts: dict[tuple[int, bool], Labels] = {}

    @cached_property
    def _merges(self) -> NDArray[np.float64]:
        return ward(self._sample) if len(self._vectors) > 1 else np.zeros((1, 4))

    @property
    def gains(self) -> NDArray[np.float64]:
        """By how much each split, from the top, lowers the sum of squared distances."""
        return self._merges[::-1, 2] ** 2 / 2

    def cut(self, count: int, refine: bool = False) -> Labels:
        if len(self._vectors) < 2:
            return np.ones(len(self._vectors), dtype=np.intp)
        if (count, refine) not in self._cuts:
            labels = fcluster(self._merges, count, "maxclust")
            if self._sample is not self._vectors:
                labels = nearest_centre(self._vectors, self._sample, labels)
            for _ in range(self._params.refinements * refine):
                moved = nearest_centre(self._vectors, self._vectors, labels)
                if (moved == labels).all() or len(set(moved)) < len(set(labels)):
                    break
                labels = moved
            self._cuts[count, refine] = pd.factorize(labels)[0] + 1
        return self._cuts[count, refine]

    def labels(self, rule: Rule, counts: Sequence[int]) -> Labels:
        if rule.kind == "calinski":
            cuts = [self.cut(count, rule.refine) for count in counts]
            return max(cuts, key=lambda labels: calinski_harabasz(self._vectors, labels))
        if rule.kind == "ratio":
            wanted = 1 + (self.gains >= rule.value * self.gains[0]).sum()
            return self.cut(min(counts, key=lambda count: abs(count - wanted)), rule.refine)
        if rule.kind == "per_sense":
            return self.cut(max(round(len(self._sample) / rule.value), min(counts)), rule.refine)
        return self.cut(int(rule.value), rule.refine)


def nearest_centre(vectors: Vectors, known: Vectors, labels: Labels) -> Labels:
    """For each of `vectors`, the label whose `known` vectors have the nearest mean."""
    names = np.unique(labels)
    members = labels == names[:, None]
    centres = members @ known / members.sum(1, keepdims=True)
    return names[(2 * vectors @ centres.T - (centres**2).sum(1)).argmax(1)]


def calinski_harabasz(vectors: Vectors, labels: Labels) -> float:
    """Equal to scikit-learn's, but quick enough for a grid search, and 0 where it is undefined."""
    members = labels == np.unique(labels)[:, None]  # [clusters, contexts]
    if not 1 < len(members) < len(vectors):
        return 0.0
    centred = vectors - vectors.mean(0)
    between = (((members @ centred) ** 2).sum(1) / members.sum(1)).sum()
    within = max(np.vdot(centred, centred) - between, 1e-12)
    return float(between / within * (len(vectors) - len(members)) / (len(members) - 1))
