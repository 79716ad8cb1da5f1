"""How many senses a word has, at the coarse grain and at the fine one."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
import pandas as pd

from polysem.clustering.rules import Rule
from polysem.clustering.ward import Clustering, Labels, nearest_centre
from polysem.core.vectors import Vectors
from polysem.induction.represented import Represented
from polysem.model.manifest import Splitter
from polysem.model.splitting import Halves, cosines, pairs_of


class Grains(NamedTuple):
    """Each fine sense lies inside a coarse one. Both count from 1, as they first occur."""

    coarse: Labels
    fine: Labels
    is_doubtful: bool  # it has several coarse senses, but may well have one


def find_grains(
    word: Represented, tree: Clustering, splitter: Splitter, chance: Callable[[Halves], float]
) -> Grains:
    """A cut of the tree is as likely as its least distinct two clusters are to differ in sense.

    The likeliest cut gives the coarse senses, or a finer one that is likely too, or else there is
    one. The method's own rule gives the fine senses, and is held to more than the coarse ones,
    unless that is plainly idle.
    """
    assert word.judged is not None
    judged, cuts, one = word.judged[tree.shaping], tree.cuts(), np.ones(len(word.vectors), np.intp)
    if len(judged) < splitter.fewest:  # a handful have no shape, but may be too unlike for a sense
        across = (cosines(halves)[0] for halves in pairs_of(judged, cuts[0][tree.shaping]))
        are_apart = max(across, default=1) < word.spec.least_cosine
        return Grains(cuts[0], cuts[0], True) if are_apart else Grains(one, one, False)

    def likelihood(cut: Labels) -> float:
        return min(map(chance, pairs_of(judged, cut[tree.shaping])), default=0)

    chances = list(map(likelihood, cuts))
    best = int(np.argmax(chances))
    likely = [n for n in range(best, len(cuts)) if chances[n] >= splitter.further]
    coarse = cuts[max(likely, default=best)] if chances[best] >= splitter.coarse else one
    finer = tree.senses(word.rule) if chances[best] >= splitter.fine else one
    if 1 < finer.max() <= coarse.max():
        finer = tree.senses(Rule("calinski", refine=True), coarse.max() + 1)
        finer = finer if likelihood(finer) >= splitter.fine else coarse
    is_doubtful = splitter.coarse <= chances[best] < splitter.sure
    return Grains(_renumbered(coarse), _nested(word.vectors, finer, coarse), is_doubtful)


def _nested(vectors: Vectors, finer: Labels, coarse: Labels) -> Labels:
    """Each finer cluster goes to the coarse sense that has most of it, and its strays to the
    nearest cluster of their own coarse sense.
    """
    is_inside = coarse == pd.crosstab(finer, coarse).idxmax(axis=1)[finer].to_numpy()
    nested = np.where(is_inside, finer, -coarse)
    for sense in np.intersect1d(coarse[is_inside], coarse[~is_inside]):
        inside, strays = (coarse == sense) & is_inside, (coarse == sense) & ~is_inside
        nested[strays] = nearest_centre(vectors[strays], vectors[inside], finer[inside])
    return _renumbered(nested)


def _renumbered(labels: Labels) -> Labels:
    return pd.factorize(labels)[0] + 1
