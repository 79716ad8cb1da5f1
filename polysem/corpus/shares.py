"""How the senses' shares differ between groups of texts."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from math import exp, lgamma
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from scipy.stats import norm

from polysem.corpus.groups import Grouping
from polysem.io.tables import Row

PERMUTATIONS = 1999
LEVEL = 0.05
BLOCKS = 20  # of a group's uses that have no source
# A text runs on over a block's border, so shuffled blocks vary less than chance does. This takes
# the dev placebo words that are marked as changed, with five uses a text, from 7% to 3%.
BLOCK_SPREAD = 1.3
TEXTS, USES, NEIGHBOURS = "texts", "uses", "blocks"


@dataclass
class Difference:
    p: float
    cramers_v: float
    unit: str  # what was shuffled
    is_hopeless: bool = False  # there are too few of those for any difference to show


@dataclass(frozen=True)
class Share:
    """A sense in a group, with its 95% interval. `p` and `cramers_v` are of the whole word."""

    word: str
    group: str
    sense: str
    count: int
    share: float
    low: float
    high: float
    per_million: float | None
    p: float | None
    cramers_v: float | None


def least_p(sizes: Sequence[int]) -> float:
    """Of a permutation test over groups of so many units: the chance of dealing the same groups."""
    ways = lgamma(sum(sizes) + 1) - sum(lgamma(n + 1) for n in [*sizes, *Counter(sizes).values()])
    return exp(-ways)


def units_of(groups: NDArray[np.intp], sources: Sequence[str]) -> tuple[NDArray[np.intp], str]:
    """What a test shuffles, and its name. Uses of one text are alike, so they stay together.

    Where the texts are unknown, or no group has two, neighbours in the input stand in for them:
    a block permutation test.
    """
    uses = pd.DataFrame({"group": groups, "source": list(sources)})
    by_text = len(uses.drop_duplicates()) > uses["group"].nunique()
    uses["source"] = uses["source"] if by_text else ""
    alike = uses.groupby(["group", "source"])["group"]
    uses["block"] = (alike.cumcount() * BLOCKS // alike.transform("size")) * (uses["source"] == "")
    units = uses.groupby(list(uses), sort=False).ngroup().to_numpy()
    return units, TEXTS if by_text else USES if units.max() + 1 == len(units) else NEIGHBOURS


def widened(shuffled: NDArray[Any], unit: str) -> NDArray[Any]:
    """A statistic's shuffled values, as far from their mean as chance would put them."""
    if unit != NEIGHBOURS:
        return shuffled
    return shuffled + (BLOCK_SPREAD - 1) * (shuffled - shuffled.mean())


def design_effect(senses: Sequence[str], sources: Sequence[str]) -> float:
    """How many of a group's hits are worth one independent hit, since those of a text are alike.

    It is Rao and Scott's: the shares' variance between texts, over that of independent hits.
    """
    texts = pd.factorize(np.array([source or n for n, source in enumerate(sources)], object))[0]
    table = pd.crosstab(texts, np.array(senses)).to_numpy()
    if min(table.shape) < 2:
        return 1
    shares, sizes = table.sum(0) / len(senses), table.sum(1, keepdims=True)
    spread = ((table - sizes * shares) ** 2).sum() * len(table) / (len(table) - 1)
    independent = (shares * (1 - shares)).sum() * len(senses) ** 2 / (len(senses) - 1)
    return max(float(spread / independent), 1)


def _wilson(share: float, size: float) -> tuple[float, float]:
    pull = float(norm.ppf(1 - LEVEL / 2)) ** 2 / size
    half = (pull * share * (1 - share) + pull**2 / 4) ** 0.5
    low, high = ((share + pull / 2 + side) / (1 + pull) for side in (-half, half))
    return max(low, 0), min(high, 1)


def share_rows(
    counts: pd.DataFrame, words: Mapping[str | None, int], effects: Mapping[str, float]
) -> list[dict[str, Any]]:
    """`counts` has a row for each group and a column for each sense. Intervals are Wilson's 95%,
    for the group's hits over its design effect.
    """
    rows = []
    for group, by_sense in counts.iterrows():
        total, size = int(by_sense.sum()), words.get(str(group))
        cells = []
        for count in map(int, by_sense):
            share, rate = count / max(total, 1), 1e6 * count / size if size else None
            low, high = _wilson(share, total / effects[str(group)]) if total else (0, 1)
            cells.append({"count": count, "share": share, "low": low, "high": high, "rate": rate})
        rows.append({"group": group, "total": total, "words": size, "senses": cells})
    return rows


def difference(
    groups: Sequence[str], senses: Sequence[str], sources: Sequence[str]
) -> Difference | None:
    """A permutation test of chi-squared. The hits come in the order of the input."""
    if len(set(groups)) < 2 or len(set(senses)) < 2:
        return None
    group, sense = (pd.factorize(np.array(x))[0] for x in (groups, senses))
    unit, kind = units_of(group, sources)
    owner = np.zeros(unit.max() + 1, dtype=np.intp)
    owner[unit] = group
    shape = group.max() + 1, sense.max() + 1

    def chi_squared(owners: NDArray[np.intp]) -> float:
        seen = np.bincount(owners[unit] * shape[1] + sense, minlength=shape[0] * shape[1])
        table = seen.reshape(shape)
        expected = np.outer(table.sum(1), table.sum(0)) / len(sense)
        return float(((table - expected) ** 2 / expected).sum())

    rng, observed = np.random.default_rng(0), chi_squared(owner)
    chance = np.array([chi_squared(rng.permutation(owner)) for _ in range(PERMUTATIONS)])
    larger = int((widened(chance, kind) >= observed - 1e-9).sum())
    strength = (observed / len(sense) / (min(shape) - 1)) ** 0.5
    p, is_hopeless = (larger + 1) / (PERMUTATIONS + 1), least_p(np.bincount(owner).tolist()) > LEVEL
    return Difference(p, strength, "hits" if kind == USES else kind, is_hopeless)


def shares(
    rows: Sequence[Row], senses: Sequence[str], order: list[str], by: Grouping
) -> dict[str, Any]:
    """`order` lists the senses. A group with texts but no hit is listed too."""
    kept = [
        (g, s, by.source(row)) for row, s in zip(rows, senses, strict=True) if (g := by.group(row))
    ]
    groups, senses, sources = ([triple[n] for triple in kept] for n in range(3))
    counts = pd.crosstab(np.array(groups), np.array(senses)).reindex(
        by.names if by.words else list(filter({*groups}.__contains__, by.names)),
        columns=order,
        fill_value=0,
    )
    test = difference(groups, senses, sources)
    hits = pd.DataFrame({"sense": senses, "source": sources}).groupby(np.array(groups, object))
    effects = {name: design_effect(list(x["sense"]), list(x["source"])) for name, x in hits}
    return {"by": by.name, "rows": share_rows(counts, by.words, effects), "test": test}
