"""Choosing the powers and the number of clusters on labelled training words."""

from collections.abc import Mapping, Sequence
from itertools import product
from typing import Annotated

import numpy as np
from pydantic import Field, PositiveInt, field_validator

from polysem.induction.clustering import cut_ward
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
    def _best_is_free(cls, methods: dict[str, Grid]) -> dict[str, Grid]:
        if "best" in methods:
            raise ValueError("the name best is kept for the method that wins on train")
        return methods


def search(
    bags: Mapping[str, Bags], gold: Mapping[str, Sequence[str]], grid: Grid, counts: Sequence[int]
) -> tuple[float, Weighting, int]:
    """The highest ARI over the grid, with its setting. `gold` lists each word's senses."""
    weightings = grid.weightings()
    totals = np.zeros((len(weightings), len(counts)))
    for word, bag in bags.items():
        senses = np.unique(gold[word], return_inverse=True)[1]
        for row, weighting in enumerate(weightings):
            labellings = cut_ward(bag.vectors(weighting), counts)
            totals[row] += [len(senses) * ari(senses, labels) for labels in labellings]
    row, column = divmod(int(totals.argmax()), len(counts))
    return totals[row, column] / sum(map(len, gold.values())), weightings[row], counts[column]
