"""Which words of a list deserve a full sample, and which of those changed."""

from collections.abc import Sequence

import numpy as np
from scipy.stats import false_discovery_control

from polysem.change.measure import Measured

# The highest of 0.06, 0.07, ... that four in five dev words reach in made-up periods, in which a
# sense goes from 10% to 50%.
LEAST_EFFECT = 0.07
# Between real periods every word drifts, in part together with the others. With this multiple of
# the shared drift added to its square, one in ten of RuSemShift's stable words reaches the bar.
DRIFT_MULTIPLE = 15
# The median effect of 10% to 50% in RUSSE's dev words. Words can also gain senses together, as in a
# list of computing terms, and that must not hide them.
HIGHEST_BAR = 0.15
# Of those that change so, a first sample of 30 uses made 80% candidates, and one of 40 made 90%.
# With these values, discovery encodes 55% of the uses.
FIRST_USES, CANDIDATE_SHARE = 40, 0.25
FEWEST_CANDIDATES = 20


def candidate_count(words: int) -> int:
    return min(words, max(round(CANDIDATE_SHARE * words), FEWEST_CANDIDATES))


def candidates(scores: Sequence[float], count: int) -> list[int]:
    """The places of the highest screening scores."""
    return np.argsort(np.negative(scores), kind="stable")[:count].tolist()


def bars(found: Sequence[Measured]) -> list[float]:
    """The `effect` that each word needs: more, the more the words drift between its two groups."""
    drifts = {pair: _shared_drift(found, *pair) for pair in {word.widest for word in found}}
    squares = (LEAST_EFFECT**2 + DRIFT_MULTIPLE * drifts[word.widest] for word in found)
    return [min(square**0.5, HIGHEST_BAR) for square in squares]


def _shared_drift(found: Sequence[Measured], first: int, second: int) -> float:
    """Half the mean product of two words' shifts, less its standard error.

    Changes of sense go each their own way and add nothing to it, however many words have one.
    """
    shifts = np.zeros((len(found), max(word.means.shape[1] for word in found)), np.float32)
    for shift, word in zip(shifts, found, strict=True):
        shift[: word.means.shape[1]] = word.means[second] - word.means[first]
    products = (shifts @ shifts.T)[np.triu_indices(len(found), 1)] / 2
    return max(float(products.sum() - np.linalg.norm(products)), 0) / max(len(products), 1)


def verdicts(found: Sequence[Measured], words: int, fdr: float) -> list[tuple[float, bool]]:
    """Each word's q by Benjamini and Hochberg, and whether it changed.

    `words` counts all that were screened. One that was no candidate has p = 1, so the choice of
    the candidates cannot flatter them.
    """
    chances = [word.p for word in found] + [1.0] * (words - len(found))
    rates = false_discovery_control(chances)[: len(found)] if found else []
    return [
        (float(q), bool(q <= fdr and word.effect >= bar))
        for word, q, bar in zip(found, rates, bars(found), strict=True)
    ]
