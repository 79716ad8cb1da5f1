"""Fitting the thresholds of induction on labelled words, and their error rates."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any

import numpy as np
from pydantic import Field, NonNegativeInt, PositiveInt

from polysem.core.errors import PolysemError
from polysem.core.params import Section, Share
from polysem.induction.thresholds import (
    Gate,
    Split,
    Thresholds,
    Word,
    first_split,
    nearest_senses,
    strength,
)
from polysem.tuning.same_sense import all_pairs, same_sense_line


class ThresholdParams(Section):
    section = "thresholds"
    wrongly_merged: Share
    many: PositiveInt
    allowances: list[NonNegativeInt] = Field(min_length=1)
    smallest_subset: int = Field(ge=2)
    wrongly_rejected: Share
    examples: PositiveInt
    neighbours: PositiveInt = Thresholds.neighbours
    tree_contexts: int = Field(default=Thresholds.tree_contexts, ge=2)
    pairs: PositiveInt = 100


def fit_thresholds(
    words: Sequence[Word], params: ThresholdParams, gated: Sequence[Word] | None = None
) -> Thresholds:
    """`gated` are the same words as the gate sees them, where that is in other vectors."""
    several, single = _splits(gated or words, params)
    if not several or all(len(set(senses)) == len(senses) for _, senses in words):
        raise PolysemError(
            "thresholds need a word with two senses, and a sense with two uses: "
            "give more labelled data, such as a larger split.dev_share"
        )

    gates = []
    for is_large in (False, True):
        alike = [[s for s in own if (s[1] >= params.many) == is_large] for own in (several, single)]
        gates.append(_gate(alike[0] or several, alike[1] or single, params))
    fit = np.quantile(_trials(words, params)["known"], params.wrongly_rejected)
    line = same_sense_line((all_pairs(*word) for word in words), params.pairs)
    return Thresholds(
        params.many, gates, line, round(float(fit), 4), params.neighbours, params.tree_contexts
    )


def _gate(several: list[Split], single: list[Split], params: ThresholdParams) -> Gate:
    """Each allowance merges the same share of `several`; the best splits fewest of `single`."""

    def gate(allowance: int) -> Gate:
        least = np.quantile([strength(s, allowance) for s in several], params.wrongly_merged)
        return Gate(allowance, round(float(least), 5))

    gates = map(gate, params.allowances)
    return min(gates, key=lambda g: sum(strength(s, g.allowance) > g.least for s in single))


def error_rates(
    words: Sequence[Word],
    found: Thresholds,
    p: ThresholdParams,
    gated: Sequence[Word] | None = None,
) -> dict[str, float]:
    """In percent."""
    several, single = _splits(gated or words, p)
    trials = _trials(words, p)
    rates = {
        "wrongly_split": [not found.is_weak(s) for s in single],
        "wrongly_merged": [found.is_weak(s) for s in several],
        "large_split": [not found.is_weak(s) for s in single if s[1] >= found.many],
        "large_merged": [found.is_weak(s) for s in several if s[1] >= found.many],
        "inventory_accuracy": trials["right"],
        "wrongly_rejected": [score < found.fit for score in trials["known"]],
        "new_sense_caught": [score < found.fit for score in trials["new"]],
    }
    return {name: round(100 * float(np.mean(cases)), 1) for name, cases in rates.items() if cases}


def _splits(words: Sequence[Word], p: ThresholdParams) -> list[list[Split]]:
    """The first splits of the words with several senses, and of their single-sense subsets."""
    several = [vectors for vectors, senses in words if len(set(senses)) > 1]
    subsets = (vectors[senses == s] for vectors, senses in words for s in np.unique(senses))
    single = [vectors for vectors in subsets if len(vectors) >= p.smallest_subset]
    return [[first_split(v, p.tree_contexts) for v in own] for own in (several, single)]


def _trials(words: Sequence[Word], params: ThresholdParams) -> dict[str, list[Any]]:
    """Some uses of each sense form an inventory, and the rest meet it with and without theirs."""
    rng = np.random.default_rng(0)
    trials: dict[str, list[Any]] = defaultdict(list)
    for vectors, senses in words:
        known = np.zeros(len(senses), dtype=bool)
        for sense in np.unique(senses):
            rows = rng.permutation(np.flatnonzero(senses == sense))
            known[rows[: min(params.examples, max(len(rows) - 1, 1))]] = True
        examples = vectors[known], senses[known]
        answers, scores = nearest_senses(vectors[~known], examples, params.neighbours)
        trials["right"] += list(answers == senses[~known])
        trials["known"] += list(scores)
        for sense in np.unique(senses):
            if (others := known & (senses != sense)).any():
                rest = vectors[others], senses[others]
                own = vectors[~known & (senses == sense)]
                trials["new"] += list(nearest_senses(own, rest, params.neighbours)[1])
    return trials
