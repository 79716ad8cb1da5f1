"""One sense or several: a small classifier over the shape of a word's vectors."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from scipy.special import expit

from polysem.core.use import Use
from polysem.induction.clustering import Tree, Vectors

Forms = NDArray[np.str_]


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
    return (vectors - share * trust / (trust + doubt) * groups.transform("mean").to_numpy()).astype(
        "f"
    )


def first_split(vectors: Vectors, most: int) -> tuple[float, int]:
    """What Ward's first split gains over a mean one, and the contexts that it was found on."""
    some = vectors[:: len(vectors) // (most + 1) + 1]
    gains = Tree(some).gains
    return float(gains[0] - gains.mean()), len(some)


def shape(
    views: Sequence[Vectors], forms: Forms, allowances: Sequence[int], most: int
) -> list[float]:
    return [first_split(v, most)[0] / (len(v) + a) for v in views for a in allowances]


class Splitter(NamedTuple):
    weights: list[float]  # of `shape`
    bias: float
    allowances: list[int]
    least: float  # the chance of several senses from which a word is split
    sure: float  # and from which that split is not doubtful

    def chance(self, features: Sequence[float]) -> float:
        return float(expit(np.dot(self.weights, features) + self.bias))
