"""One sense or several: logistic regression on how a split in two parts the sense vectors."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from scipy.special import expit

from polysem.core.use import Use
from polysem.core.vectors import Vectors
from polysem.model.manifest import Splitter

Forms = NDArray[np.str_]

MOST_READ = 1000  # uses, from which the top eigenvalue is found


class Halves(NamedTuple):
    """Some uses' unit sense vectors, and the best split of them."""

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
    groups = pd.DataFrame(vectors - vectors.mean(0)).groupby(forms)
    trust = groups[0].transform("size").to_numpy()[:, None]
    means = groups.transform("mean").to_numpy()
    return (vectors - share * trust / (trust + doubt) * means).astype(np.float32)


def split_features(halves: Halves) -> list[float]:
    """The variance between blocks of like uses; the mean cosine across the halves, and by how much
    that within them is higher; and two sizes, since a split of few uses flatters itself.
    """
    vectors, is_first = halves
    sizes = np.array([is_first.sum(), (~is_first).sum()])
    sums = np.stack([vectors[is_first].sum(0), vectors[~is_first].sum(0)]).astype(float)
    totals, pairs = (sums**2).sum(1) - sizes, sizes * (sizes - 1)
    pooled = totals.sum() / max(pairs.sum(), 1)
    within = ((totals + 2 * pooled) / (pairs + 2)).mean()  # a lone use has no pair of its own
    across = sums[0] @ sums[1] / sizes.prod()
    blocks = _block_variance(vectors[:: len(vectors) // (MOST_READ + 1) + 1])
    return [blocks, across, within - across, len(vectors) ** -0.5, 1 / sizes.min()]


def _block_variance(vectors: Vectors) -> float:
    """The top eigenvalue of the doubly centred cosines, without a use's own, for each use."""
    cosines = vectors @ vectors.T
    means = (cosines.sum(1) - cosines.diagonal()) / (len(vectors) - 1)
    rest = cosines - means[:, None] - means + means.mean()
    np.fill_diagonal(rest, 0)
    return float(np.linalg.eigvalsh(rest)[-1] / len(vectors))


def split_chance(splitter: Splitter, halves: Halves) -> float:
    return float(expit(np.dot(splitter.weights, split_features(halves)) + splitter.bias))
