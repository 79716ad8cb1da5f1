"""How far a word's uses in some groups lie apart, and whether chance explains that.

Shapes: N uses, T units (texts, blocks or single uses), G groups, P pairs of groups, D dimensions,
R resamples.
"""

from collections.abc import Sequence
from itertools import combinations
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from polysem.corpus.shares import LEVEL, least_p, units_of, widened
from polysem.model.splitting import Forms, without_forms

Floats = NDArray[np.floating[Any]]
Numbers = NDArray[np.intp]

# The share of the encoder's own states in a distance; the sense vectors have the rest. It did best
# of 0, 0.25 and 0.5 on RuSemShift and on made-up periods.
STATES = 0.5
RESAMPLES = 999
ENOUGH_LARGER = 20  # shuffles that reach the observed value, after which p is known well enough
ROUNDING = 1e-5  # within which two sums of squares are a tie
SHUFFLES = 60  # at most, for each word of a list, so that its least p can pass the control


class GroupedUses(NamedTuple):
    """A word's uses, in the order of the input. An unknown source is empty."""

    senses: Floats
    states: Floats
    groups: Numbers
    forms: Forms
    sources: Sequence[str]


class Measured(NamedTuple):
    change: float
    low: float
    high: float
    shuffled: float
    distance: float
    effect: float
    p: float
    unit: str
    is_hopeless: bool  # there are too few units for any p under `LEVEL`
    between: tuple[int, int]
    widest: tuple[int, int]  # the groups of `effect`
    means: Floats  # [G, D], each group's, less what goes with the forms


def distances(uses: GroupedUses) -> Floats:
    """Cosine distances [N, N]. Two forms of a word lie apart whatever they mean, so each pair is
    corrected to have unlike forms as often as the pairs within groups have.
    """
    senses, states, groups, forms, _ = uses
    found = 1 - (1 - STATES) * senses @ senses.T - STATES * states @ states.T
    is_pair, is_unlike = ~np.eye(len(groups), dtype=bool), forms[:, None] != forms
    within = is_pair & (groups[:, None] == groups)
    # Where each group has a form of its own, all that parts them is put down to the form.
    pairs = within if 0 < is_unlike[within].mean() < 1 else is_pair
    if not 0 < is_unlike[pairs].mean() < 1:
        return found
    cost = max(found[pairs & is_unlike].mean() - found[pairs & ~is_unlike].mean(), 0)
    return found - cost * (is_unlike - is_unlike[within].mean())


class _Units:
    """The uses that stay together. A deal [R, G, T] has each unit's weight in each group."""

    def __init__(self, uses: GroupedUses) -> None:
        units, self.kind = units_of(uses.groups, uses.sources)
        self.members = np.eye(units.max() + 1, dtype=np.float32)[units].T  # [T, N]
        self.sizes, self.owners = self.members.sum(1), np.zeros(len(self.members), np.intp)
        self.owners[units] = uses.groups
        self._groups, self._rng = np.arange(uses.groups.max() + 1), np.random.default_rng(0)
        self._sums = self.members @ distances(uses).astype(np.float32) @ self.members.T  # [T, T]
        np.fill_diagonal(self._sums, 0)  # two uses of one text say nothing of a group's spread
        self.observed = self._dealt(self.owners[None])

    def _dealt(self, owners: Numbers) -> Floats:
        return (owners[:, None] == self._groups[:, None]).astype(np.float32)

    def shuffles(self) -> Floats:
        return self._dealt(self._rng.permuted(np.tile(self.owners, (RESAMPLES, 1)), axis=1))

    def resamples(self) -> Floats:
        deal = np.zeros((RESAMPLES, len(self._groups), len(self.owners)), np.float32)
        for group in self._groups:
            count = len(units := np.flatnonzero(self.owners == group))
            deal[:, group, units] = self._rng.multinomial(count, np.ones(count) / count, RESAMPLES)
        return deal

    def apart(self, deal: Floats) -> tuple[Floats, Floats]:
        """The mean distance across each two groups [R, P], and its excess over that within them."""
        sums, totals = np.tensordot(deal, self._sums, 1) @ deal.swapaxes(1, 2), deal @ self.sizes
        first, second = np.triu_indices(len(self._groups), 1)
        across = sums[:, first, second] / (totals[:, first] * totals[:, second])
        inner, pairs = sums.diagonal(0, 1, 2), totals**2 - deal**2 @ self.sizes**2
        # A group of one text takes the others' spread.
        pooled = inner.sum(1, keepdims=True) / pairs.sum(1, keepdims=True).clip(1)
        within = np.where(pairs > 0, inner / pairs.clip(1), pooled)
        return across, across - (within[:, first] + within[:, second]) / 2

    def change(self, deal: Floats) -> Floats:
        across, excess = (x.mean(1) for x in self.apart(deal))
        return across.clip(0) * _root(excess)


def _root(excess: Floats) -> Floats:
    """The excess grows with the square of the share of uses that changed their sense."""
    return np.sqrt(excess.clip(0))


def measure(uses: GroupedUses, is_ordered: bool, words: int = 1) -> Measured:
    """`words` is the length of the list in which the word is tested."""
    units = _Units(uses)
    [change], shuffled = units.change(units.observed), units.change(units.shuffles()).mean()
    low, high = np.quantile(units.change(units.resamples()), [0.025, 0.975])
    # The test asks for a shift of the sense vectors among the uses of one form.
    senses, states = (without_forms(x, uses.forms, share=1, doubt=0) for x in uses[:2])
    plain, both = units.members @ senses, [(1 - STATES) ** 0.5 * senses, STATES**0.5 * states]
    effect, widest = _effect(uses)
    deal, sizes = units.observed[0], units.observed[0] @ units.sizes
    return Measured(
        float(change),
        float(min(low, change)),
        float(max(high, change)),
        float(shuffled),
        float(units.apart(units.observed)[0].mean()),
        effect,
        _p_value(units, plain @ plain.T, SHUFFLES * words),
        units.kind,
        least_p(np.bincount(units.owners).tolist()) > LEVEL,
        _between(deal @ plain, sizes, is_ordered),
        widest,
        deal @ units.members @ np.hstack(both) / sizes[:, None],
    )


def screening_score(uses: GroupedUses) -> float:
    """The z-score of the excess among its shuffled values, which orders words by a small sample."""
    units = _Units(uses)
    [seen], chance = (units.apart(deal)[1].mean(1) for deal in (units.observed, units.shuffles()))
    return float((seen - chance.mean()) / max(chance.std(), 1e-9))


def _effect(uses: GroupedUses) -> tuple[float, tuple[int, int]]:
    """The root excess in the sense vectors alone, which style moves less than it does the states.

    It is that of the two groups that differ most, less what picking those adds by chance.
    """
    units = _Units(uses._replace(states=uses.senses))
    seen = _root(units.apart(units.observed)[1])
    chance = _root(units.apart(units.shuffles())[1]) if seen.size > 1 else seen
    widest = list(combinations(range(uses.groups.max() + 1), 2))[seen.argmax()]
    return max(float(seen.max() - (chance.max(1).mean() - chance.mean())), 0), widest


def _p_value(units: _Units, products: Floats, most_shuffles: int) -> float:
    """Of a permutation test of the sum of squares between the groups."""

    def shift(deal: Floats) -> Floats:
        return ((np.tensordot(deal, products, 1) * deal).sum(2) / (deal @ units.sizes)).sum(1)

    seen, larger, tried = shift(units.observed)[0] * (1 - ROUNDING) - ROUNDING, 0, 0
    while tried < most_shuffles and larger < ENOUGH_LARGER:
        chance = widened(shift(units.shuffles()), units.kind)
        larger, tried = larger + (chance >= seen).sum(), tried + RESAMPLES
    return float((larger + 1) / (tried + 1))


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
