"""The settings of Ward clustering, and the rules for a word's number of senses."""

from dataclasses import dataclass
from typing import Literal

from pydantic import Field, NonNegativeInt, PositiveFloat

from polysem.core.params import Section


class WardParams(Section):
    section = "ward"
    most_merged: int = Field(default=5000, ge=2)  # time and memory grow with its square
    refinements: NonNegativeInt = 5
    smallest_mean_size: PositiveFloat = 3  # contexts a sense, or the rules favour tiny clusters


@dataclass(frozen=True)
class Rule:
    """How many senses a word gets.

    `clusters`: so many. `per_sense`: one for so many contexts. `calinski`: the count with the best
    Calinski-Harabasz score. `ratio`: every split that gains this share of what the first gains.
    With `refine`, contexts then move to the nearest centre, which Ward's merges cannot undo.
    """

    kind: Literal["clusters", "per_sense", "calinski", "ratio"] = "calinski"
    value: float = 0
    refine: bool = False
