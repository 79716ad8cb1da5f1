"""Choosing a method's weights and its rule for the number of senses, on labelled words."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import asdict, dataclass
from itertools import product
from typing import Annotated, Any, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray
from pydantic import ConfigDict, Field, PositiveFloat, PositiveInt, field_validator, model_validator

from polysem.induction.clustering import Labels, Rule, Tree
from polysem.induction.scoring import ari
from polysem.induction.source import part_names
from polysem.induction.weights import POWERS, Bags, Weighting
from polysem.params import Group, Section

Powers = Annotated[list[Annotated[float, Field(ge=0, le=8)]], Field(min_length=1)]
Shares = Annotated[list[Annotated[float, Field(ge=0, le=1)]], Field(min_length=1)]


class Grid(Group):
    """The values to try. A weight that is not listed is not used. Other keys name `parts/`."""

    model_config = ConfigDict(extra="allow")
    __pydantic_extra__: dict[str, Shares]

    tfidf: Powers = Field(default=[0.0])
    chi2: Powers = Field(default=[0.0])
    attention: Powers = Field(default=[0.0])
    adaptive: bool = False

    @model_validator(mode="after")
    def _parts_fit(self) -> Self:
        parts = self.__pydantic_extra__
        if unknown := sorted(set(parts) - set(part_names())):
            known = ", ".join([*POWERS, *part_names()])
            raise ValueError(f"{unknown[0]} is not a known weight or part: there are {known}")
        if sum(map(max, parts.values())) > 1:
            raise ValueError("the parts' shares must not add up to more than 1")
        return self

    def weightings(self) -> list[Weighting]:
        values = self.model_dump(exclude={"adaptive"})
        return [
            Weighting.of(**dict(zip(values, v, strict=True))) for v in product(*values.values())
        ]


class ClusterParams(Section):
    section = "cluster"
    counts: list[PositiveInt] = Field(min_length=1)
    ratios: list[Annotated[float, Field(gt=0, le=1)]] = Field(default=[])
    per_sense: list[PositiveFloat] = Field(default=[])
    methods: dict[Annotated[str, Field(pattern=r"^\w+$")], Grid] = Field(min_length=1)

    @field_validator("methods")
    @classmethod
    def _names_are_free(cls, methods: dict[str, Grid]) -> dict[str, Grid]:
        if {"best", "shipped"} & set(methods):
            raise ValueError("the names best and shipped are kept for what wins on train")
        return methods

    def rules(self, adaptive: bool) -> list[Rule]:
        """Without `adaptive` a method is clustered as in the paper."""
        rules = [Rule("clusters", count, adaptive) for count in self.counts]
        rules += [Rule("per_sense", size, True) for size in self.per_sense if adaptive]
        rules += [Rule("ratio", ratio, True) for ratio in self.ratios if adaptive]
        return [*rules, Rule("calinski", 0, adaptive)]


class Setting(NamedTuple):
    weighting: Weighting
    rule: Rule

    @property
    def suits_any_corpus(self) -> bool:
        return self.rule.kind in ("calinski", "ratio")

    @property
    def suits_one_set(self) -> bool:
        return self.rule.kind != "calinski"

    def cluster(self, bags: Bags, counts: Sequence[int]) -> Labels:
        return Tree(bags.vectors(self.weighting)).labels(self.rule, counts)

    def describe(self) -> dict[str, Any]:
        value = int(self.rule.value) if self.rule.kind == "clusters" else self.rule.value
        return self.weighting.flat() | {self.rule.kind: value}


@dataclass
class Scores:
    settings: list[Setting]
    aris: NDArray[np.float64]  # [word, setting]
    sizes: NDArray[np.int64]  # [word]

    @classmethod
    def of(
        cls,
        bags: Mapping[str, Bags],
        gold: Mapping[str, Sequence[str]],
        grid: Grid,
        p: ClusterParams,
    ) -> Self:
        """`gold` lists each word's senses."""
        weightings, rules, aris = grid.weightings(), p.rules(grid.adaptive), []
        for word, bag in bags.items():
            senses = np.unique(gold[word], return_inverse=True)[1]
            trees = (Tree(bag.vectors(weighting)) for weighting in weightings)
            aris.append([ari(senses, tree.labels(r, p.counts)) for tree in trees for r in rules])
        settings = [Setting(*pair) for pair in product(weightings, rules)]
        return cls(settings, np.array(aris), np.array([len(gold[word]) for word in bags]))

    @classmethod
    def pooled(cls, sets: Sequence[Self]) -> Self:
        aris, sizes = np.vstack([s.aris for s in sets]), np.hstack([s.sizes for s in sets])
        return cls(sets[0].settings, aris, sizes)

    def means(self) -> NDArray[np.float64]:
        return self.sizes @ self.aris / self.sizes.sum()

    def choose(self, allowed: Iterable[bool]) -> tuple[Setting, float]:
        """The best setting, and the ARI when each word gets the one that is best for the others."""
        weighted = self.aris * self.sizes[:, None]
        totals = np.where(list(allowed), weighted.sum(0), -np.inf)
        picks = (totals - weighted * (len(weighted) > 1)).argmax(1)
        held_out = weighted[np.arange(len(picks)), picks].sum() / self.sizes.sum()
        return self.settings[totals.argmax()], float(held_out)


def stored_methods(settings: Mapping[str, Setting]) -> dict[str, Any]:
    """What `polysem induce` reads from `induction.json`."""
    return {
        "methods": {name: setting.weighting.flat() for name, setting in settings.items()},
        "rules": {name: asdict(setting.rule) for name, setting in settings.items()},
    }
