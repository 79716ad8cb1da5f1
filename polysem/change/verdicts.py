"""Which words of a list deserve a full sample, and which of those changed."""

from collections.abc import Sequence

import numpy as np
from scipy.stats import false_discovery_control

from polysem.change.measure import Measured

# The highest of 0.06, 0.07, ... that four in five dev words reach in made-up periods, in which a
# sense goes from 10% to 50%.
LEAST_EFFECT = 0.07
# Of those words, a first sample of 20 uses put two in three above nine tenths of the stable ones,
# and one of 30 three in four. With these values, discovery encodes half of the uses.
FIRST_USES, CANDIDATE_SHARE = 30, 0.25
FEWEST_CANDIDATES = 20


def candidate_count(words: int) -> int:
    return min(words, max(round(CANDIDATE_SHARE * words), FEWEST_CANDIDATES))


def candidates(scores: Sequence[float], count: int) -> list[int]:
    """The places of the highest screening scores."""
    return np.argsort(np.negative(scores), kind="stable")[:count].tolist()


def verdicts(found: Sequence[Measured], words: int, fdr: float) -> list[tuple[float, bool]]:
    """Each word's q by Benjamini and Hochberg, and whether it changed.

    `words` counts all that were screened. One that was no candidate has p = 1, so the choice of
    the candidates cannot flatter them.
    """
    chances = [word.p for word in found] + [1.0] * (words - len(found))
    rates = false_discovery_control(chances)[: len(found)] if found else []
    return [
        (float(q), bool(q <= fdr and word.effect >= LEAST_EFFECT))
        for word, q in zip(found, rates, strict=True)
    ]
