"""What the report says of each sense: typical uses, collocates, stability, and a place on a map."""

from collections import Counter
from collections.abc import Iterable, Sequence

import numpy as np
from numpy.typing import NDArray
from scipy.special import xlogy

from polysem.clustering.rules import WardParams
from polysem.clustering.ward import Tree, Vectors
from polysem.core.use import Use
from polysem.dictionaries.inventory import identity

Members = NDArray[np.bool_]

EXAMPLES, COLLOCATES = 5, 12
RESAMPLES, RESAMPLED_SHARE, MOST_RESAMPLED = 20, 0.8, 800


def typical(uses: Sequence[Use], vectors: Vectors, members: Members) -> list[int]:
    """The distinct uses nearest to the sense's centre."""
    if not len(rows := np.flatnonzero(members)):
        return []
    distances = np.linalg.norm(vectors[rows] - vectors[rows].mean(0), axis=1)
    found: dict[tuple[str, ...], int] = {}
    for row in rows[distances.argsort()][: 10 * EXAMPLES].tolist():
        found.setdefault(identity(uses[row].text, uses[row].start), row)
    return list(found.values())[:EXAMPLES]


def log_likelihood(inside: int, inside_total: int, outside: int, outside_total: int) -> float:
    """Dunning's G², negative where the word is rarer inside."""
    seen = np.array([[inside, inside_total - inside], [outside, outside_total - outside]])
    expected = np.outer(seen.sum(1), seen.sum(0)) / seen.sum()
    value = 2 * (xlogy(seen, seen) - xlogy(seen, expected)).sum()
    return float(value if inside >= expected[0, 0] else -value)


def collocates(neighbours: Sequence[Iterable[str]], members: Members) -> list[tuple[str, int]]:
    """The words that best tell this sense from the others; for a lone sense, the commonest.

    Of equals the longer comes first, since it is mostly the rarer.
    """
    inside: Counter[str] = Counter()
    outside: Counter[str] = Counter()
    for words, is_member in zip(neighbours, members, strict=True):
        (inside if is_member else outside).update({*words})
    size, others = int(members.sum()), int((~members).sum())
    scores = {
        word: log_likelihood(count, size, outside[word], others) if others else count
        for word, count in inside.items()
        if count >= (2 if size >= 20 else 1)
    }
    best = sorted(scores, key=lambda word: (-scores[word], -len(word), word))[:COLLOCATES]
    return [(word, inside[word]) for word in best if scores[word] > 0]


def stability(
    vectors: Vectors, senses: Sequence[Members], refine: bool, ward: WardParams
) -> list[float]:
    """For each sense, its mean Jaccard overlap with the likest cluster of a random subsample."""
    rng, size = np.random.default_rng(0), min(round(RESAMPLED_SHARE * len(vectors)), MOST_RESAMPLED)
    overlaps: list[list[float]] = [[] for _ in senses]
    for _ in range(RESAMPLES):
        rows = rng.permutation(len(vectors))[:size]
        labels = Tree(vectors[rows], ward).cut(len(senses), refine)
        clusters = labels == np.unique(labels)[:, None]
        for found, members in zip(overlaps, senses, strict=True):
            if (sampled := members[rows]).any():
                found.append(((clusters & sampled).sum(1) / (clusters | sampled).sum(1)).max())
    return [float(np.mean(found or [0])) for found in overlaps]


def plane(vectors: Vectors) -> NDArray[np.float64]:
    """The first two principal components, each stretched to lie between 0 and 1."""
    centred = (vectors - vectors.mean(0)).astype(np.float32)
    points = centred @ np.linalg.eigh(centred.T @ centred)[1][:, [-1, -2]]
    spread = np.ptp(points, axis=0)
    return np.where(spread > 1e-6, (points - points.min(0)) / spread.clip(min=1e-6), 0.5)
