"""One sense or several: logistic regression on how far apart two clusters of uses lie."""

from collections.abc import Iterator, Sequence
from itertools import combinations
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.special import expit

from polysem.core.use import Use
from polysem.core.vectors import Vectors
from polysem.model.manifest import ClassifierSpec, Splitter
from polysem.model.match import Floats

Forms = NDArray[np.str_]


class Halves(NamedTuple):
    """The unit sense vectors of two clusters of uses."""

    vectors: Vectors
    is_first: NDArray[np.bool_]


def forms_of(uses: Sequence[Use]) -> Forms:
    return np.array([use.form.lower() for use in uses])


def without_forms(
    vectors: Vectors, forms: Forms, share: float, doubt: float
) -> NDArray[np.float32]:
    """Less a `share` of what the uses of each form have in common. `doubt` is a number of uses: a
    rare form's mean is mostly noise.
    """
    centred, places = vectors - vectors.mean(0), np.unique(forms, return_inverse=True)[1]
    sums = np.zeros((places.max() + 1, vectors.shape[1]))
    np.add.at(sums, places, centred)
    shared = sums / (np.bincount(places) + doubt)[:, None]
    return (vectors - share * shared[places]).astype(np.float32)


def pairs_of(vectors: Vectors, labels: NDArray[np.intp]) -> Iterator[Halves]:
    """Every two clusters."""
    for first, second in combinations(np.unique(labels), 2):
        rows = (labels == first) | (labels == second)
        yield Halves(vectors[rows], labels[rows] == first)


def cosines(halves: Halves) -> tuple[float, float]:
    """The mean cosine across the halves, and the gap by which that within them is higher."""
    vectors, is_first = halves
    members = np.stack([is_first, ~is_first])
    sizes, sums = members.sum(1), (members.astype(vectors.dtype) @ vectors).astype(float)
    totals, pairs = (sums**2).sum(1) - sizes, sizes * (sizes - 1)
    pooled = totals.sum() / max(pairs.sum(), 1)
    within = ((totals + 2 * pooled) / (pairs + 2)).mean()  # a lone use has no pair of its own
    across = sums[0] @ sums[1] / sizes.prod()
    return across, within - across


def split_features(halves: Halves) -> list[float]:
    """Those `cosines`, and two sizes, since a split of few uses flatters itself."""
    size, first = len(halves.is_first), int(halves.is_first.sum())
    return [*cosines(halves), size**-0.5, 1 / min(first, size - first)]


def split_chance(splitter: Splitter, halves: Halves) -> float:
    return float(expit(np.dot(splitter.weights, split_features(halves)) + splitter.bias))


def shadow_sense(
    vectors: Vectors, senses: NDArray[np.intp], prior: Floats, spec: ClassifierSpec
) -> int | None:
    """A listed sense that only draws off some uses of another, if there is one: the two senses'
    uses are too alike to differ, and as a whole they favour the other. A use of no sense has -1.
    """
    sizes = np.bincount(senses[senses >= 0])
    gaps = {}
    for first, second in combinations(np.flatnonzero(sizes >= spec.gap_uses).tolist(), 2):
        rows = np.isin(senses, (first, second))
        gaps[first, second] = cosines(Halves(vectors[rows], senses[rows] == first))[1]
    if not gaps or gaps[pair := min(gaps, key=gaps.__getitem__)] >= spec.least_gap:
        return None
    return pair[np.log(prior[np.isin(senses, pair)][:, pair] + 1e-9).sum(0).argmin()]
