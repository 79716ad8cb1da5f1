"""How well a use matches each sense of an entry: a linear model over a few cosines.

Shapes: U uses, S senses, D dimensions.
"""

from collections.abc import Sequence
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray
from scipy.special import expit, logsumexp, softmax

from polysem.core.vectors import Vectors
from polysem.model.manifest import EvidenceWeights

KINDS = ["defined", "shown", "both"]  # a sense has a definition, examples, or both
FEATURES = ["bias", "definition", "centre", "spread", "few", "share", "bare"]
ENOUGH = 20  # examples; a sense is no likelier for having more
# Of `reestimated`, chosen on RUSSE train: the weight of the other uses, and the number of those
# from which a sense's centre counts half
PULL, DOUBT = 15, 5
ROUNDS = 32  # for it to settle: a sense that no use has fades slowly


def with_topics(vectors: Vectors, topics: Vectors, weight: float) -> Vectors:
    """Side by side, so that a dot product adds the topics' cosine at this weight."""
    return np.hstack([vectors, weight**0.5 * topics]).astype(np.float32)


class Evidence(NamedTuple):
    """What a sense lacks is zero."""

    definitions: Vectors  # [S, D]
    centres: Vectors  # [S, D]: the mean of the examples, which is shorter the more they differ
    counts: NDArray[np.intp]  # [S]
    bare: Vectors  # [S, D]: the word with no context

    @classmethod
    def of(cls, definitions: Vectors, examples: Sequence[Vectors], bare: Vectors) -> Self:
        counts = np.array(list(map(len, examples)))
        centres = np.stack([shown.sum(0) / max(len(shown), 1) for shown in examples])
        return cls(definitions, centres, counts, np.broadcast_to(bare, centres.shape))

    def kinds(self) -> NDArray[np.intp]:
        return np.where(self.counts > 0, 1 + self.definitions.any(1), 0)

    def features(self, uses: Vectors, order: float, gap: float = 0) -> Vectors:
        """[U, S, `FEATURES`]. `order` is what the log of a sense's rank takes from a cosine with a
        definition, and `gap` what the uses' language has taken from it.

        A use that is like the bare word has a context that says little, and is near to every sense.
        """
        counts, ranks = self.counts.clip(1, ENOUGH), np.arange(len(self.counts)) + 1
        columns = np.broadcast_arrays(
            1.0,
            (uses @ self.definitions.T + gap - order * np.log(ranks)) * self.definitions.any(1),
            uses @ self.centres.T,
            (self.centres**2).sum(1),
            (self.counts > 0) / counts,
            (self.counts > 0) * np.log(counts / counts.max()),
            uses @ self.bare.T,
        )
        return np.stack(columns, -1).astype(np.float32)

    def logits(self, fitted: EvidenceWeights, uses: Vectors, order: float, gap: float) -> Vectors:
        weights = np.array(fitted.weights, np.float32)[self.kinds()]
        return (self.features(uses, order, gap) * weights).sum(-1)


class Match(NamedTuple):
    """`fit` is over a half where the use seems to have one of the senses."""

    chances: list[float]  # of each sense
    fit: float

    @property
    def best(self) -> int:
        return int(np.argmax(self.chances))

    @property
    def fits(self) -> bool:
        return self.fit >= 0.5


def reestimated(found: Sequence[Match], uses: Vectors, counts: NDArray[np.bool_]) -> list[Match]:
    """EM re-estimation of each sense's prior and centroid, from the other uses that `counts` marks.

    An entry alone sends many doubtful uses to a sense that no use has.
    """
    first = np.array([match.chances for match in found])
    voters = (counts & np.array([match.fits for match in found]))[:, None]
    if voters.sum() < 2 or (first > 0).sum(1).max() < 2:
        return list(found)
    centred, chances = uses - uses[voters[:, 0]].mean(0), first
    squares = (centred**2).sum(1, keepdims=True)
    for _ in range(ROUNDS):
        members = chances * voters
        sums, sizes = members.T @ centred, members.sum(0)  # [S, D], [S]
        others = sizes - members  # no use speaks for itself
        nearness = (centred @ sums.T - members * squares) / (others + DOUBT)
        nearness -= ((sums / (sizes + DOUBT)[:, None]) ** 2).sum(1) / 2
        chances = first * (others + 1) * softmax(PULL * nearness, axis=1)
        chances /= chances.sum(1, keepdims=True).clip(min=1e-300)
    return [match._replace(chances=row) for match, row in zip(found, chances.tolist(), strict=True)]


def matches(logits: Vectors, least: Vectors, is_sense: NDArray[np.bool_]) -> list[Match]:
    """A column that is no sense holds examples of what fits none. A lone sense's chance is its
    `fit`; those of several add up to one.
    """
    listed = np.where(is_sense, logits, -np.inf)
    against = logsumexp(np.hstack([least[:, None], logits[:, ~is_sense]]), axis=1)
    fits = expit(logsumexp(listed, axis=1) - against)
    chances = softmax(listed, axis=1) if is_sense.sum() > 1 else is_sense * fits[:, None]
    return list(map(Match, chances.tolist(), fits.tolist()))
