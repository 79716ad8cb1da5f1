"""Choosing the powers and the number of clusters on labelled training words."""

from collections.abc import Mapping, Sequence
from itertools import product
from typing import Annotated, NamedTuple

import numpy as np
from numpy.typing import NDArray
from pydantic import Field, PositiveInt, field_validator

from polysem.induction.clustering import choose_count, cut_ward
from polysem.induction.scoring import ari
from polysem.induction.weights import Bags, Weighting
from polysem.params import Group, Section

Powers = Annotated[list[Annotated[float, Field(ge=0, le=8)]], Field(min_length=1)]
Shares = Annotated[list[Annotated[float, Field(ge=0, le=1)]], Field(min_length=1)]


class Grid(Group):
    """The values to try. A weight that is not listed is not used."""

    tfidf: Powers = Field(default=[0.0])
    chi2: Powers = Field(default=[0.0])
    attention: Powers = Field(default=[0.0])
    decoder: Shares = Field(default=[0.0])

    def weightings(self) -> list[Weighting]:
        return [Weighting(*v) for v in product(self.tfidf, self.chi2, self.attention, self.decoder)]


class ClusterParams(Section):
    section = "cluster"
    counts: list[PositiveInt] = Field(min_length=1)
    methods: dict[Annotated[str, Field(pattern=r"^\w+$")], Grid] = Field(min_length=1)

    @field_validator("methods")
    @classmethod
    def _names_are_free(cls, methods: dict[str, Grid]) -> dict[str, Grid]:
        if {"best", "shipped"} & set(methods):
            raise ValueError("the names best and shipped are kept for what wins on train")
        return methods


class Setting(NamedTuple):
    train_ari: float
    weighting: Weighting
    counts: list[int]

    def cluster(self, bags: Bags) -> NDArray[np.intp]:
        vectors = bags.vectors(self.weighting)
        return choose_count(vectors, cut_ward(vectors, self.counts))


def grid_scores(
    bags: Mapping[str, Bags], gold: Mapping[str, Sequence[str]], grid: Grid, counts: Sequence[int]
) -> NDArray[np.float64]:
    """ARI [weightings, counts + 1]: the last column chooses the count for each word.

    `gold` lists each word's senses.
    """
    weightings = grid.weightings()
    totals = np.zeros((len(weightings), len(counts) + 1))
    for word, bag in bags.items():
        senses = np.unique(gold[word], return_inverse=True)[1]
        for row, weighting in enumerate(weightings):
            vectors = bag.vectors(weighting)
            labellings = cut_ward(vectors, counts)
            labellings.append(choose_count(vectors, labellings))
            totals[row] += [len(senses) * ari(senses, labels) for labels in labellings]
    return totals / sum(map(len, gold.values()))


def best_for_one_set(scores: NDArray[np.float64], grid: Grid, counts: list[int]) -> Setting:
    row, column = divmod(int(scores[:, :-1].argmax()), len(counts))
    return Setting(scores[row, column], grid.weightings()[row], [counts[column]])


def best_for_all_sets(
    scores: Sequence[NDArray[np.float64]], sizes: Sequence[int], grid: Grid, counts: list[int]
) -> Setting:
    """One weighting for all words alike, with each word's number of senses left to the data."""
    pooled = np.average([table[:, -1] for table in scores], axis=0, weights=sizes)
    return Setting(pooled.max(), grid.weightings()[pooled.argmax()], counts)
