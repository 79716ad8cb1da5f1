"""How far a word's uses in some groups lie apart, and whether chance explains that.

Shapes: N uses, T units (texts, or single uses), G groups, D dimensions, R resamples.
"""

from collections.abc import Sequence
from itertools import combinations
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from polysem.corpus.shares import LEVEL, least_p, units_of
from polysem.model.splitting import Forms, without_forms

Floats = NDArray[np.floating[Any]]
Numbers = NDArray[np.intp]

STATES = 0.5  # the share of the encoder's own states in a distance; the sense vectors have the rest
RESAMPLES = 999
ENOUGH_LARGER = 20  # shuffles that reach the observed value, after which p is known well enough


class Measured(NamedTuple):
    change: float
    low: float
    high: float
    shuffled: float
    p: float
    by_text: bool
    is_hopeless: bool  # there are too few units for any p under `LEVEL`
    between: tuple[int, int]


def distances(senses: Floats, states: Floats, groups: Numbers, forms: Forms) -> Floats:
    """Cosine distances [N, N]. Two forms of a word lie apart whatever they mean, so the pairs
    across groups are corrected to have unlike forms only as often as those within groups.
    """
    found = 1 - (1 - STATES) * senses @ senses.T - STATES * states @ states.T
    is_pair, is_unlike = ~np.eye(len(groups), dtype=bool), forms[:, None] != forms
    within, across = is_pair & (groups[:, None] == groups), groups[:, None] != groups
    # Where each group has a form of its own, all that parts them is put down to the form.
    pairs = within if 0 < is_unlike[within].mean() < 1 else is_pair
    if not 0 < is_unlike[pairs].mean() < 1:
        return found
    cost = max(found[pairs & is_unlike].mean() - found[pairs & ~is_unlike].mean(), 0)
    return found - across * cost * (is_unlike - is_unlike[within].mean())


def measure(
    senses: Floats,
    states: Floats,
    groups: Numbers,
    forms: Forms,
    sources: Sequence[str],
    is_ordered: bool,
    most_shuffles: int,
) -> Measured:
    """`change` is the mean distance between two groups' uses, averaged over the pairs of groups."""
    rng, (units, by_text) = np.random.default_rng(0), units_of(groups, sources)
    members = np.eye(units.max() + 1)[units].T  # [T, N]
    owners, sizes = np.zeros(len(members), np.intp), members.sum(1)
    owners[units], count = groups, groups.max() + 1
    sums = members @ distances(senses, states, groups, forms) @ members.T  # [T, T]

    def across(weights: Floats, table: Floats) -> Floats:
        """For weights of the units [R, G, T], each two groups' mean [R, G, G]."""
        totals = weights @ sizes
        return weights @ table @ weights.swapaxes(1, 2) / (totals[:, :, None] * totals[:, None])

    def dealt(labels: Numbers) -> Floats:
        return (labels[:, None] == np.arange(count)[:, None]).astype(float)

    def shuffles() -> Floats:
        return dealt(rng.permuted(np.tile(owners, (RESAMPLES, 1)), axis=1))

    first, second = np.triu_indices(count, 1)
    observed = dealt(owners[None])
    resampled = np.zeros((RESAMPLES, count, len(owners)))
    for group in range(count):
        in_group = np.flatnonzero(owners == group)
        resampled[:, group, in_group] = rng.multinomial(
            len(in_group), np.ones(len(in_group)) / len(in_group), RESAMPLES
        )
    change, spread, shuffled = (
        across(weights, sums)[:, first, second].mean(1)
        for weights in (observed, resampled, shuffles())
    )

    # The test asks for a shift of the sense vectors among the uses of one form.
    plain = members @ without_forms(senses, forms, share=1, doubt=0)  # [T, D]
    products = plain @ plain.T

    def shift(weights: Floats) -> Floats:
        """The sum of squares between the groups."""
        return ((weights @ products * weights).sum(2) / (weights @ sizes)).sum(1)

    seen, larger, tried = shift(observed)[0], 0, 0
    while tried < most_shuffles and larger < ENOUGH_LARGER:
        larger, tried = larger + (shift(shuffles()) >= seen - 1e-6).sum(), tried + RESAMPLES
    low, high = np.quantile(spread, [0.025, 0.975])
    return Measured(
        float(change[0]),
        float(min(low, change[0])),
        float(max(high, change[0])),
        float(shuffled.mean()),
        float((larger + 1) / (tried + 1)),
        by_text,
        least_p(np.bincount(owners).tolist()) > LEVEL,
        _between(observed[0] @ plain, observed[0] @ sizes, is_ordered),
    )


def _between(sums: Floats, sizes: Floats, is_ordered: bool) -> tuple[int, int]:
    """The neighbours whose border parts the earlier uses from the later best, or else the two
    groups that lie furthest apart.
    """

    def gain(one: list[int], two: list[int]) -> float:
        a, b = sizes[one].sum(), sizes[two].sum()
        return float(a * b / (a + b) * ((sums[one].sum(0) / a - sums[two].sum(0) / b) ** 2).sum())

    groups = list(range(len(sizes)))
    if is_ordered:
        border = max(groups[1:], key=lambda n: gain(groups[:n], groups[n:]))
        return border - 1, border
    return max(combinations(groups, 2), key=lambda pair: gain([pair[0]], [pair[1]]))
