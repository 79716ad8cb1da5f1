"""A paired bootstrap over groups of items, such as words or documents."""

from collections.abc import Mapping, Sequence

import numpy as np
from numpy.typing import ArrayLike


def interval(
    gains: ArrayLike,
    sizes: ArrayLike,
    resamples: int,
    seed: int,
    runs: Sequence[Sequence[float]] = (),
) -> list[float]:
    """The mean gain per item, and its 95% interval. `gains` sums each group's items.

    `runs` holds each side's score with each of its seeds. A few seeds are too few to draw from, so
    the error of their means is added as Student's t.
    """
    sums, counts = np.asarray(gains, dtype=float), np.asarray(sizes)
    rng = np.random.default_rng(seed)
    draws = rng.integers(len(sums), size=(resamples, len(sums)))
    means = sums[draws].sum(1) / counts[draws].sum(1)
    if runs:
        error = sum(np.var(scores, ddof=1) / len(scores) for scores in runs) ** 0.5
        means += error * rng.standard_t(sum(len(scores) - 1 for scores in runs), resamples)
    low, high = np.quantile(means, [0.025, 0.975])
    return [float(sums.sum() / counts.sum()), float(low), float(high)]


def by_sentence(gains: Mapping[str, float]) -> tuple[list[float], list[int]]:
    """The sums and sizes for instances named `SENTENCE.WORD`, whose errors are not independent."""
    sentences: dict[str, list[float]] = {}
    for name, gain in gains.items():
        sentences.setdefault(name.rpartition(".")[0], []).append(gain)
    groups = [group for _, group in sorted(sentences.items())]
    return list(map(sum, groups)), list(map(len, groups))
