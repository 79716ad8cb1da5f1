"""What the report says of each sense: typical uses, collocates, stability, and a place on a map."""

from collections import Counter
from collections.abc import Iterable, Sequence

import numpy as np
from numpy.typing import NDArray
from scipy.special import xlogy

from polysem.clustering.rules import WardParams
from polysem.clustering.ward import Labels, Tree, Vectors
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
    """For each sense, its mean Jaccard overlap with the likest cluster of a random subsample.

    That is clustered as senses are found: by one cut of Ward's tree, and by recursive splits. The
    closer of the two counts.
    """
    rng, size = np.random.default_rng(0), min(round(RESAMPLED_SHARE * len(vectors)), MOST_RESAMPLED)
    overlaps: list[list[float]] = [[] for _ in senses]
    for _ in range(RESAMPLES):
        rows = rng.permutation(len(vectors))[:size]
        tree, sampled = Tree(vectors[rows], ward), np.array([members[rows] for members in senses])
        is_drawn = sampled.any(1)
        if not (count := int(is_drawn.sum())):
            continue
        ways = [tree.cut(count, refine)]
        if count > 1:
            ways.append(_split(vectors[rows], tree.cut(2, True), sampled[is_drawn], ward))
        closest = max((_jaccard(sampled[is_drawn], labels) for labels in ways), key=np.sum)
        for sense, overlap in zip(np.flatnonzero(is_drawn), closest, strict=True):
            overlaps[sense].append(overlap)
    return [float(np.mean(found or [0])) for found in overlaps]


def _split(vectors: Vectors, halves: Labels, senses: Members, ward: WardParams) -> Labels:
    """The `halves` split further, each time where most senses lie, into a cluster for each."""
    labels = halves.copy()
    for fresh in range(3, len(senses) + 1):
        homes = [np.bincount(labels[members]).argmax() for members in senses]
        part = np.flatnonzero(labels == np.bincount(homes).argmax())
        labels[part[Tree(vectors[part], ward).cut(2, refine=True) == 2]] = fresh
    return labels


def _jaccard(senses: Members, labels: Labels) -> NDArray[np.float64]:
    """Of each sense with its likest cluster."""
    clusters = labels == np.unique(labels)[:, None]
    return ((senses[:, None] & clusters).sum(2) / (senses[:, None] | clusters).sum(2)).max(1)


def plane(vectors: Vectors) -> NDArray[np.float64]:
    """The first two principal components, each stretched to lie between 0 and 1."""
    centred = (vectors - vectors.mean(0)).astype(np.float32)
    points = centred @ np.linalg.eigh(centred.T @ centred)[1][:, [-1, -2]]
    spread = np.ptp(points, axis=0)
    return np.where(spread > 1e-6, (points - points.min(0)) / spread.clip(min=1e-6), 0.5)
