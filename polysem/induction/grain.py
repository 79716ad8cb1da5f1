"""How many senses a word has, at the coarse grain and at the fine one."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
import pandas as pd

from polysem.clustering.ward import Clustering, Labels, Tree, nearest_centre
from polysem.core.vectors import Vectors
from polysem.induction.represented import Represented
from polysem.model.manifest import Splitter
from polysem.model.splitting import Halves

Rows = Labels


class Grains(NamedTuple):
    """Each fine sense lies inside a coarse one. Both count from 1, as they first occur."""

    coarse: Labels
    fine: Labels
    is_doubtful: bool  # it has several coarse senses, but may well have one


class Split(NamedTuple):
    chance: float  # that the halves have different senses
    halves: list[Rows]


def find_grains(
    word: Represented, rows: Rows, splitter: Splitter, chance: Callable[[Halves], float]
) -> Grains:
    """The `rows` shape the senses, and the others join the nearest one.

    The likeliest split of any coarse sense is made, until none is likely. The method's own rule
    then clusters each coarse sense whose split is not plainly idle.
    """
    judged, spec = word.judged, word.spec
    assert judged is not None

    def split(part: Rows) -> Split:
        if len(part) < (splitter.fewest if len(part) < len(rows) else 2):
            return Split(0, [part])
        is_first = Tree(word.vectors[part], spec.ward).cut(2, refine=True) == 1
        if is_first.all():
            return Split(0, [part])
        halves = [part[is_first], part[~is_first]]
        if len(part) >= splitter.fewest:
            return Split(chance(Halves(judged[part], is_first)), halves)
        return Split(splitter.coarse * _are_far_apart(judged[part], spec.least_cosine), halves)

    splits = [first := split(rows)]
    while len(splits) < max(spec.counts):
        splits.sort(key=lambda found: found.chance)
        if splits[-1].chance < splitter.coarse:
            break
        splits += map(split, splits.pop().halves)
    coarse, fine = np.zeros((2, len(word.vectors)), np.intp)
    for number, (likelihood, halves) in enumerate(splits, 1):
        part = np.sort(np.concatenate(halves))
        inner = np.ones(len(part), np.intp)
        if likelihood >= splitter.fine:
            finer = Clustering(word.vectors[part], np.ones(len(part)), spec.counts, spec.ward)
            inner = finer.senses(word.rule)
        coarse[part], fine[part] = number, fine.max() + inner
    if len(others := np.flatnonzero(fine == 0)):
        fine[others] = nearest_centre(word.vectors[others], word.vectors[rows], fine[rows])
        owners = np.zeros(fine.max() + 1, np.intp)
        owners[fine[rows]] = coarse[rows]
        coarse = owners[fine]
    is_doubtful = len(splits) > 1 and first.chance < splitter.sure
    return Grains(pd.factorize(coarse)[0] + 1, pd.factorize(fine)[0] + 1, is_doubtful)


def _are_far_apart(vectors: Vectors, least_cosine: float) -> bool:
    """A handful of uses have no shape, but two may be too unlike for one sense."""
    return bool((vectors @ vectors.T).min() < least_cosine)
