"""A use's probabilities over an entry's senses, from their logits."""

from collections.abc import Sequence
from itertools import compress, repeat
from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray
from scipy.special import expit, logit

Floats = NDArray[np.floating[Any]]

SUREST = 5  # log-odds; no fit counts as surer than this, or one use would outweigh many


class Match(NamedTuple):
    """The `chances` add up to the `listed_share`."""

    chances: list[float]  # of each sense
    fit: float | None  # over a half where the use seems to have one of the senses
    groups: Sequence[int]  # for each sense, the place of the first one of its coarse sense
    is_example: bool = False  # the entry lists this very use

    @property
    def best(self) -> int:
        """The likeliest sense of the likeliest coarse sense."""
        pairs = list(zip(self.coarse_chances(), self.chances, strict=True))
        return pairs.index(max(pairs))

    @property
    def fits(self) -> bool:
        return self.fit is None or self.fit >= 0.5

    def coarse_chances(self) -> list[float]:
        """For each sense, that of its whole group."""
        totals = [0.0] * len(self.chances)
        for group, chance in zip(self.groups, self.chances, strict=True):
            totals[group] += chance
        return [totals[group] for group in self.groups]

    def times(self, factor: float) -> Self:
        return self._replace(chances=[factor * chance for chance in self.chances])

    def weighed(self, weights: Sequence[float]) -> Self:
        """The same total, shared out anew under these priors."""
        if len(set(weights)) < 2 or not (products := np.multiply(self.chances, weights)).sum():
            return self
        return self._replace(chances=(products * sum(self.chances) / products.sum()).tolist())


def evidence_of(found: Sequence[Match]) -> NDArray[np.float64]:
    """The log-odds that each use has a listed sense."""
    return logit([1 if match.fit is None else match.fit for match in found]).clip(-SUREST, SUREST)


def listed_share(evidence: Floats, fits: Floats, is_lone: bool | NDArray[np.bool_]) -> Floats:
    """What an entry's senses have to share. It is 1, so their scores are given that one is right,
    unless the use fits none. A lone coarse sense must also beat "none of these", whose logit is 0.
    """
    return np.minimum(2 * fits, np.where(is_lone, expit(evidence), 1))


def matches(
    logits: Floats, least: Floats | None, is_sense: NDArray[np.bool_], groups: Sequence[int]
) -> list[Match]:
    """`fit` is a half where the senses' evidence is at `least`. A column that is no sense holds
    examples of what fits none.
    """
    if not is_sense.any():
        return [Match([0.0] * len(groups), 0.0, groups)] * len(logits)
    evidence = np.logaddexp.reduce(listed := np.where(is_sense, logits, -np.inf), axis=1)
    chances = np.exp(listed - evidence[:, None])
    if least is None:
        return [Match(row, None, groups) for row in chances.tolist()]
    fits = expit(evidence - np.logaddexp(np.logaddexp.reduce(logits[:, ~is_sense], axis=1), least))
    is_lone = len(set(compress(groups, is_sense))) == 1
    chances *= listed_share(evidence, fits, is_lone)[:, None]
    return list(map(Match, chances.tolist(), fits.tolist(), repeat(groups)))
