"""A paired bootstrap over groups of items, such as words or documents."""

import numpy as np
from numpy.typing import ArrayLike


def interval(gains: ArrayLike, sizes: ArrayLike, resamples: int, seed: int) -> list[float]:
    """The mean gain per item, and its 95% interval. `gains` sums each group's items."""
    sums, counts = np.asarray(gains, dtype=float), np.asarray(sizes)
    draws = np.random.default_rng(seed).integers(len(sums), size=(resamples, len(sums)))
    low, high = np.quantile(sums[draws].sum(1) / counts[draws].sum(1), [0.025, 0.975])
    return [float(sums.sum() / counts.sum()), float(low), float(high)]
