"""From the cosine of two uses to the probability that their sense is the same."""

from collections.abc import Iterable
from typing import Any

import numpy as np
from numpy.typing import NDArray
from sklearn.linear_model import LogisticRegression

Pairs = tuple[NDArray[Any], NDArray[np.bool_]]  # one word's: their cosines, and "same"


def in_pairs(table: NDArray[Any]) -> NDArray[Any]:
    """From a value for each two uses [N, N] to one for each pair."""
    return table[np.triu_indices(len(table), 1)]


def all_pairs(vectors: NDArray[Any], senses: NDArray[Any]) -> Pairs:
    return in_pairs(vectors @ vectors.T), in_pairs(senses[:, None] == senses)


def same_sense_line(words: Iterable[Pairs], most: int) -> list[float]:
    """The logit's slope and intercept. A word counts as `most` pairs for either answer."""
    cases = []
    for cosines, same in words:
        for answer in {*same.tolist()}:
            some = cosines[same == answer][:: (same == answer).sum() // most + 1]
            cases += [(cosine, answer, most / len(some)) for cosine in some]
    cosines, same, weights = map(np.array, zip(*cases, strict=True))
    model = LogisticRegression().fit(cosines[:, None], same, weights)
    return [round(number.item(), 3) for number in (model.coef_, model.intercept_)]
