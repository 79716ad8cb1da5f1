"""A fixed sample of English words that have several senses in a labelled set."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from itertools import chain
from pathlib import Path

import numpy as np
from numpy.typing import ArrayLike
from pydantic import PositiveInt

from polysem.core.errors import PolysemError
from polysem.core.keys import content_key
from polysem.core.params import Section
from polysem.core.use import Use
from polysem.datasets.ari import ari
from polysem.datasets.keys import read_keys
from polysem.datasets.uses import read_uses
from polysem.encoder.states import States
from polysem.induction.clustering import Clustering, Rule, Vectors, WardParams
from polysem.induction.thresholds import Word
from polysem.senses.projection import Projection


class EnglishInductionParams(Section):
    section = "english_induction"
    words: PositiveInt
    min_uses: PositiveInt
    max_uses: PositiveInt
    min_second_sense: PositiveInt
    side: PositiveInt
    counts: list[PositiveInt]
    ratios: list[float]

    def rules(self) -> list[Rule]:
        return [Rule("calinski", 0, True), *(Rule("ratio", ratio, True) for ratio in self.ratios)]


def sample_words(
    uses: Sequence[Use], gold: Mapping[str, list[str]], params: EnglishInductionParams
) -> list[tuple[list[int], list[str]]]:
    """Each word's rows and senses. Words are taken in the order of a hash of their names."""
    rows = defaultdict(list)
    for row, use in enumerate(uses):
        if use.id in gold:
            rows[use.lemma, use.pos].append(row)
    words = []
    for name in sorted(rows, key=content_key):
        own = rows[name][: params.max_uses]
        senses = [gold[uses[row].id][0] for row in own]
        second = [0, *sorted(Counter(senses).values())][-2]
        if len(own) >= params.min_uses and second >= params.min_second_sense:
            words.append((own, senses))
    return words[: params.words]


def as_words(vectors: Vectors, senses: Sequence[list[str]]) -> list[Word]:
    """`vectors` holds the first word's uses, then the second's, and so on."""
    unit = vectors / np.linalg.norm(vectors, axis=1, keepdims=True)
    parts = np.split(unit, np.cumsum([len(labels) for labels in senses])[:-1])
    return list(zip(parts, map(np.array, senses), strict=True))


def mean_ari(words: Sequence[Word], rule: Rule, counts: Sequence[int], ward: WardParams) -> float:
    """Weighted by uses."""
    found = (Clustering(v, np.ones(len(v)), counts, ward).senses(rule) for v, _ in words)
    return _weighted([senses for _, senses in words], found)


def _weighted(gold: Sequence[ArrayLike], found: Iterable[ArrayLike]) -> float:
    scores = [ari(*pair) for pair in zip(gold, found, strict=True)]
    return float(np.average(scores, weights=[np.size(senses) for senses in gold]))


class EnglishWords:
    """The sampled words of one of the project's English sets, labelled by a key file."""

    def __init__(self, name: str, keys: Path, params: EnglishInductionParams) -> None:
        self._name, self._uses = name, read_uses(Path(f"data/english/{name}.parquet"))
        words = sample_words(self._uses, read_keys(keys), params)
        if not words:
            raise PolysemError(f"{keys} has no word to induce: lower english_induction.min_uses")
        self._rows, self._senses = zip(*words, strict=True)

    def systems(self) -> dict[str, list[Word]]:
        """As raw states, and as sense vectors."""
        stored, rows = States.load(Path("data/states", self._name)), list(chain(*self._rows))
        states = States.targets_of(replace(stored, targets=stored.targets[rows]))
        head = Projection.load(Path("models/wsd/best"))
        return {
            "bert_states": as_words(states.targets[:, 0].astype(np.float32), self._senses),
            "head": as_words(head.vectors(states), self._senses),
        }

    def ari_of(self, induce: Callable[[list[Use]], list[int]]) -> float:
        words = ([self._uses[row] for row in rows] for rows in self._rows)
        return _weighted(self._senses, map(induce, words))
