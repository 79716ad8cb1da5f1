"""One sense or several: logistic regression on the shape of a word's vectors."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from scipy.special import expit

from polysem.clustering.ward import Tree, Vectors
from polysem.core.use import Use
from polysem.model.manifest import Splitter, Thresholds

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


def shape(
    views: Sequence[Vectors], forms: Forms, allowances: Sequence[int], most: int
) -> list[float]:
    """What tells several senses from one, in each view of two uses or more. What the uses of one
    form share is left out, and at `most` so many uses are read.
    """
    some = slice(None, None, len(forms) // (most + 1) + 1)
    return [
        float(feature)
        for vectors in (view[some] for view in views)
        for feature in _of_pairs(vectors, forms[some]) + _of_split(vectors, forms[some], allowances)
    ]


def _of_pairs(vectors: Vectors, forms: Forms) -> list[Any]:
    """How the pairs' cosines are spread, and how far they fall into blocks."""
    size, cosines, is_alike = len(forms), vectors @ vectors.T, forms[:, None] == forms
    pairs = np.triu_indices(size, 1)
    alike, unlike = cosines[pairs][is_alike[pairs]], cosines[pairs][~is_alike[pairs]]
    if len(alike) and len(unlike):
        cosines = cosines - max(alike.mean() - unlike.mean(), 0) * is_alike
    paired, means = cosines[pairs], (cosines.sum(1) - cosines.diagonal()) / (size - 1)
    rest = cosines - means[:, None] - means + means.mean()  # less each use's own typicality
    np.fill_diagonal(rest, 0)
    triangles = (rest @ rest * rest).sum() / max(size * (size - 1) * (size - 2), 1)
    spread = [paired.mean(), paired.std(), *np.quantile(paired, [0.1, 0.9])]
    blocks = [rest[pairs].std(), np.linalg.eigvalsh(rest)[-1] / size, np.cbrt(triangles)]
    return [*spread, means.std(), np.quantile(means, 0.1), *blocks]


def _of_split(vectors: Vectors, forms: Forms, allowances: Sequence[int]) -> list[Any]:
    """What the best split in two gains, how even it is, and how far apart its halves are."""
    plain = without_forms(vectors, forms, share=1, doubt=1)
    tree = Tree(plain)
    gain, is_first = tree.gains[0] - tree.gains.mean(), tree.cut(2, refine=True) == 1
    one, two = (plain[rows if rows.any() else ~rows].mean(0) for rows in (is_first, ~is_first))
    angle = one @ two / max(np.linalg.norm(one) * np.linalg.norm(two), 1e-9)
    gains = [gain / (len(forms) + allowance) for allowance in allowances]
    return [*gains, min(is_first.mean(), 1 - is_first.mean()), one @ two, angle]


def split_chance(splitter: Splitter, features: Sequence[float]) -> float:
    return float(expit(np.dot(splitter.weights, features) + splitter.bias))


def verdict(thresholds: Thresholds, views: Sequence[Vectors], forms: Forms) -> tuple[bool, bool]:
    """Whether a word is split, and whether that is doubtful.

    The `views` are its uses' sense vectors and, in Russian, those beside the context's words.
    """
    if len(forms) < thresholds.fewest:  # they have no shape, but may be too unlike for one sense
        return bool((views[0] @ views[0].T).min() < thresholds.fit), True
    views = views[: len(thresholds.splitters)]
    splitter = thresholds.splitters[len(views) - 1]
    features = shape(views, forms, splitter.allowances, thresholds.tree_contexts)
    chance = split_chance(splitter, features)
    return chance > splitter.least, chance < splitter.sure
