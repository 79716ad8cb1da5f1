"""Three decisions on sense vectors: one sense or several, same sense or not, a known sense or none.

Each rests on a threshold that is fitted on labelled words.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray
from pydantic import Field, NonNegativeInt, PositiveInt
from scipy.special import expit
from sklearn.linear_model import LogisticRegression

from polysem.errors import PolysemError
from polysem.induction.clustering import Tree, Vectors
from polysem.params import Section, Share

NEIGHBOURS = 3  # a use is compared with so many of a sense's examples
TREE_CONTEXTS = 1000  # enough to tell whether a word splits

Word = tuple[Vectors, NDArray[Any]]  # its uses' unit vectors, and their senses
Split = tuple[float, int]  # what a word's first split gains over a mean one, and its contexts


class ThresholdParams(Section):
    section = "thresholds"
    wrongly_merged: Share
    many: PositiveInt
    allowances: list[NonNegativeInt] = Field(min_length=1)
    smallest_subset: int = Field(ge=2)
    wrongly_rejected: Share
    examples: PositiveInt


class Gate(NamedTuple):
    """A word is one sense unless its first split gains `least` per context over a mean one."""

    allowance: int  # contexts; among a few, even noise gains much from a split
    least: float


@dataclass(frozen=True)
class Thresholds:
    many: int
    gates: list[Gate]  # for words with fewer contexts than `many`, and for the rest
    cosine: list[float]  # the slope and intercept of the logit of "same sense"
    fit: float

    @classmethod
    def read(cls, settings: dict[str, Any]) -> Self:
        stored = settings["thresholds"]
        return cls(**stored | {"gates": [Gate(*gate) for gate in stored["gates"]]})

    def is_one_sense(self, vectors: Vectors) -> bool:
        return self.is_weak(_first_split(vectors))

    def is_weak(self, split: Split) -> bool:
        gate = self.gates[split[1] >= self.many]
        return _strength(split, gate.allowance) <= gate.least

    def chance_of_same(self, first: Vectors, second: Vectors) -> Vectors:
        return expit(self.cosine[0] * (first * second).sum(-1) + self.cosine[1])


def nearest_senses(vectors: Vectors, examples: Word) -> tuple[NDArray[Any], Vectors]:
    """For each vector, the sense whose nearest examples are nearest, and their mean cosine."""
    known, senses = examples
    names = np.unique(senses)
    cosines = (vectors @ known[senses == name].T for name in names)
    scores = np.stack([np.sort(c)[:, -NEIGHBOURS:].mean(1) for c in cosines], 1)
    return names[scores.argmax(1)], scores.max(1)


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
    return Thresholds(params.many, gates, _line(words), round(float(fit), 4))


def _gate(several: list[Split], single: list[Split], params: ThresholdParams) -> Gate:
    """Each allowance merges the same share of `several`; the best splits fewest of `single`."""

    def gate(allowance: int) -> Gate:
        least = np.quantile([_strength(s, allowance) for s in several], params.wrongly_merged)
        return Gate(allowance, round(float(least), 5))

    gates = map(gate, params.allowances)
    return min(gates, key=lambda g: sum(_strength(s, g.allowance) > g.least for s in single))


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


def _first_split(vectors: Vectors) -> Split:
    some = vectors[:: len(vectors) // (TREE_CONTEXTS + 1) + 1]
    gains = Tree(some).gains
    return float(gains[0] - gains.mean()), len(some)


def _strength(split: Split, allowance: int) -> float:
    gain, contexts = split
    return gain / (contexts + allowance)


def _splits(words: Sequence[Word], p: ThresholdParams) -> list[list[Split]]:
    """The first splits of the words with several senses, and of their single-sense subsets."""
    several = [vectors for vectors, senses in words if len(set(senses)) > 1]
    subsets = (vectors[senses == s] for vectors, senses in words for s in np.unique(senses))
    single = [vectors for vectors in subsets if len(vectors) >= p.smallest_subset]
    return [list(map(_first_split, several)), list(map(_first_split, single))]


def _trials(words: Sequence[Word], params: ThresholdParams) -> dict[str, list[Any]]:
    """Some uses of each sense form an inventory, and the rest meet it with and without theirs."""
    rng = np.random.default_rng(0)
    trials: dict[str, list[Any]] = defaultdict(list)
    for vectors, senses in words:
        known = np.zeros(len(senses), dtype=bool)
        for sense in np.unique(senses):
            rows = rng.permutation(np.flatnonzero(senses == sense))
            known[rows[: min(params.examples, max(len(rows) - 1, 1))]] = True
        answers, scores = nearest_senses(vectors[~known], (vectors[known], senses[known]))
        trials["right"] += list(answers == senses[~known])
        trials["known"] += list(scores)
        for sense in np.unique(senses):
            if (others := known & (senses != sense)).any():
                rest = vectors[others], senses[others]
                trials["new"] += list(nearest_senses(vectors[~known & (senses == sense)], rest)[1])
    return trials


def _pairs(words: Sequence[Word]) -> Iterator[tuple[float, bool, float]]:
    """Cosine, "same" and a weight with which each word counts once for either answer."""
    for vectors, senses in words:
        upper = np.triu_indices(len(senses), 1)
        cosines, same = (vectors @ vectors.T)[upper], (senses[:, None] == senses)[upper]
        for answer in {*same.tolist()}:
            some = cosines[same == answer][:: (same == answer).sum() // 100 + 1]
            yield from ((cosine, answer, 100 / len(some)) for cosine in some)


def _line(words: Sequence[Word]) -> list[float]:
    cosines, same, weights = map(np.array, zip(*_pairs(words), strict=True))
    model = LogisticRegression().fit(cosines[:, None], same, weights)
    return [round(number.item(), 3) for number in (model.coef_, model.intercept_)]
