"""Choosing each induction method's weights, and its rule for the number of senses, on train."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from concurrent.futures import ProcessPoolExecutor
from dataclasses import asdict, dataclass
from functools import partial
from itertools import product
from pathlib import Path
from typing import Annotated, Any, ClassVar, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray
from pydantic import ConfigDict, Field, PositiveFloat, PositiveInt, field_validator, model_validator
from threadpoolctl import threadpool_limits

from polysem.clustering.rules import Rule, WardParams
from polysem.clustering.ward import Clustering
from polysem.core.errors import PolysemError
from polysem.core.params import Group, Section
from polysem.core.progress import progress
from polysem.datasets.ari import ari
from polysem.datasets.russe import DATASETS, FILES, write_predictions
from polysem.datasets.russe_files import has_word, russe_uses, word_rows, word_senses
from polysem.papers.centerword.files import BagSource
from polysem.papers.centerword.weights import POWERS, Bags, Weighting

Powers = Annotated[list[Annotated[float, Field(ge=0, le=8)]], Field(min_length=1)]
Shares = Annotated[list[Annotated[float, Field(ge=0, le=1)]], Field(min_length=1)]


class Grid(Group):
    """The values to try. A weight that is not listed is not used. Other keys name parts."""

    model_config = ConfigDict(extra="allow")
    __pydantic_extra__: dict[str, Shares]

    tfidf: Powers = Field(default=[0.0])
    chi2: Powers = Field(default=[0.0])
    attention: Powers = Field(default=[0.0])
    adaptive: bool = False

    @model_validator(mode="after")
    def _parts_fit(self) -> Self:
        if sum(map(max, self.__pydantic_extra__.values())) > 1:
            raise ValueError("the parts' shares must not add up to more than 1")
        return self

    def weightings(self) -> list[Weighting]:
        values = self.model_dump(exclude={"adaptive"})
        return [
            Weighting.of(**dict(zip(values, v, strict=True))) for v in product(*values.values())
        ]


class ClusterParams(Section):
    section = "cluster"
    known_parts: ClassVar[Sequence[str]] = ["decoder"]
    counts: list[PositiveInt] = Field(min_length=1)
    ratios: list[Annotated[float, Field(gt=0, le=1)]] = Field(default=[])
    per_sense: list[PositiveFloat] = Field(default=[])
    methods: dict[Annotated[str, Field(pattern=r"^\w+$")], Grid] = Field(min_length=1)

    @field_validator("methods")
    @classmethod
    def _names_fit(cls, methods: dict[str, Grid]) -> dict[str, Grid]:
        if {"best", "shipped"} & set(methods):
            raise ValueError("the names best and shipped are kept for what wins on train")
        named = {part for grid in methods.values() for part in grid.model_extra or {}}
        if unknown := sorted(named.difference(cls.known_parts)):
            known = ", ".join([*POWERS, *cls.known_parts])
            raise ValueError(f"{unknown[0]} is not a known weight or part: there are {known}")
        return methods

    def only(self, methods: list[str], study: str) -> Self:
        if unknown := [name for name in methods if name not in self.methods]:
            raise PolysemError(f"the study {study} names {unknown[0]}, which cluster.methods lacks")
        return self.model_copy(update={"methods": {name: self.methods[name] for name in methods}})

    def parts(self) -> list[str]:
        """Those that some method gives a share."""
        return sorted({name for grid in self.methods.values() for name in grid.model_extra or {}})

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

    def describe(self) -> dict[str, Any]:
        value = int(self.rule.value) if self.rule.kind == "clusters" else self.rule.value
        return self.weighting.flat() | {self.rule.kind: value}


@dataclass
class GridScores:
    settings: list[Setting]
    aris: NDArray[np.float64]  # [word, setting]
    sizes: NDArray[np.int64]  # [word]

    @classmethod
    def of(
        cls,
        bags: Mapping[str, Bags],
        gold: Mapping[str, Sequence[str]],
        found: Mapping[str, Sequence[bool]],
        grid: Grid,
        p: ClusterParams,
        ward: WardParams,
    ) -> Self:
        """`gold` lists each word's senses, and `found` which of its contexts hold it."""
        weightings, rules, aris = grid.weightings(), p.rules(grid.adaptive), []
        for word, bag in bags.items():
            senses = np.unique(gold[word], return_inverse=True)[1]
            ways = (Clustering(bag.vectors(w), found[word], p.counts, ward) for w in weightings)
            aris.append([ari(senses, way.senses(rule)) for way in ways for rule in rules])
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


class Search:
    """Methods are compared by cross-validation over words, so a larger grid earns nothing."""

    def __init__(self, params: ClusterParams, ward: WardParams, bags: BagSource) -> None:
        self._params, self._ward, self._bags = params, ward, bags
        self.scores: dict[str, dict[str, GridScores]] = {}
        with ProcessPoolExecutor(initializer=threadpool_limits, initargs=(1,)) as pool:
            for dataset in DATASETS:
                gold, located = word_senses(dataset, "train"), has_word(dataset, "train")
                words = bags(dataset, "train")
                score = partial(GridScores.of, words, gold, located, p=params, ward=ward)
                found = pool.map(score, params.methods.values())
                names = progress(f"cluster {dataset}", params.methods, unit="method")
                self.scores[dataset] = dict(zip(names, found, strict=True))
        pooled = {
            m: GridScores.pooled([s[m] for s in self.scores.values()]) for m in params.methods
        }
        self.general, self.held_out, self.winner = _choose(pooled, lambda s: s.suits_any_corpus)
        self.chosen = {d: _choose(s, lambda s: s.suits_one_set) for d, s in self.scores.items()}

    def choices(self) -> dict[str, Any]:
        choices = {"any_corpus": {"method": self.winner, **self.general[self.winner].describe()}}
        for dataset, (settings, held_out, best) in self.chosen.items():
            methods = {m: s.describe() | {"held_out_ari": held_out[m]} for m, s in settings.items()}
            choices[dataset] = {"best": best, "methods": methods}
        return choices

    def grid(self) -> list[dict[str, Any]]:
        """The train ARI of every setting that was tried."""
        return [
            {"dataset": dataset, "method": method, **setting.describe(), "ari": round(mean, 4)}
            for dataset, methods in self.scores.items()
            for method, scores in methods.items()
            for setting, mean in zip(scores.settings, scores.means().tolist(), strict=True)
        ]

    def stored(self) -> dict[str, Any]:
        """Each method's setting for a corpus without labels, which `polysem induce` takes."""
        return {
            "winner": self.winner,
            "held_out_ari": self.held_out,
            "methods": {name: setting.weighting.flat() for name, setting in self.general.items()},
            "rules": {name: asdict(setting.rule) for name, setting in self.general.items()},
            "counts": self._params.counts,
            "ward": self._ward.model_dump(),
        }

    def predict(self, folders: Mapping[str, Path]) -> None:
        """Cluster train and test with the settings that were chosen for each set, into each
        part's folder.
        """
        counts, ward = self._params.counts, self._ward
        for dataset, part in product(DATASETS, FILES):
            settings, _, best = self.chosen[dataset]
            uses, found = russe_uses(dataset, part), has_word(dataset, part)
            bags = self._bags(dataset, part)
            for name, (weighting, rule) in {**settings, "best": settings[best]}.items():
                senses = np.ones(len(uses), dtype=int)
                for word, rows in word_rows(dataset, part).items():
                    vectors = bags[word].vectors(weighting)
                    senses[rows] = Clustering(vectors, found[word], counts, ward).senses(rule)
                path = folders[part] / f"{dataset}.{name}.{part}.csv"
                write_predictions(path, uses, senses.tolist())


def _choose(
    methods: Mapping[str, GridScores], suits: Callable[[Setting], bool]
) -> tuple[dict[str, Setting], dict[str, float], str]:
    """Each method's setting and held-out ARI, and the best method."""
    found = {name: s.choose(map(suits, s.settings)) for name, s in methods.items()}
    held_out = {name: round(score, 4) for name, (_, score) in found.items()}
    settings = {name: setting for name, (setting, _) in found.items()}
    return settings, held_out, max(held_out, key=held_out.__getitem__)
