"""A fixed sample of English words that have several senses in a labelled set."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

import numpy as np
from numpy.typing import ArrayLike
from pydantic import PositiveInt

from polysem.clustering.rules import Rule, WardParams
from polysem.clustering.ward import Clustering
from polysem.core.errors import PolysemError
from polysem.core.keys import content_key
from polysem.core.use import Use
from polysem.core.vectors import Vectors, unit
from polysem.datasets.ari import ari
from polysem.datasets.keys import read_keys
from polysem.datasets.uses import read_uses
from polysem.fitting.calibration.draft import stored_sets, stored_vectors
from polysem.fitting.calibration.splitter import SenseVectors
from polysem.fitting.space.params import ShippedSection
from polysem.fitting.space.sets import StoredSets
from polysem.model.model import Model
from polysem.text.languages import ENGLISH


class EnglishInductionParams(ShippedSection):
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
        chosen = rows[name][: params.max_uses]
        senses = [gold[uses[row].id][0] for row in chosen]
        second = [0, *sorted(Counter(senses).values())][-2]
        if len(chosen) >= params.min_uses and second >= params.min_second_sense:
            words.append((chosen, senses))
    return words[: params.words]


def mean_ari(
    words: Sequence[SenseVectors], rule: Rule, counts: Sequence[int], ward: WardParams
) -> float:
    """Weighted by uses."""
    trees = (Clustering(word.vectors, np.ones(len(word.uses)), counts, ward) for word in words)
    return weighted_ari(words, (tree.senses(rule) for tree in trees))


def best_rule(
    words: Sequence[SenseVectors], params: EnglishInductionParams, ward: WardParams
) -> Rule:
    return max(params.rules(), key=lambda rule: mean_ari(words, rule, params.counts, ward))


def weighted_ari(words: Sequence[SenseVectors], found: Iterable[ArrayLike]) -> float:
    scores = [ari(word.senses, labels) for word, labels in zip(words, found, strict=True)]
    return float(np.average(scores, weights=[len(word.uses) for word in words]))


class EnglishWords:
    """The sampled words of one of the project's English sets, labelled by a key file."""

    def __init__(self, name: str, keys: Path, params: EnglishInductionParams) -> None:
        self._name, uses = name, read_uses(Path(f"data/english/{name}.parquet"))
        words = sample_words(uses, read_keys(keys), params)
        if not words:
            raise PolysemError(f"{keys} has no word to induce: lower english_induction.min_uses")
        self._words = [([uses[row] for row in rows], np.array(senses)) for rows, senses in words]
        self._ids = {use.id for word, _ in self._words for use in word}

    def through(self, model: Model) -> list[SenseVectors]:
        return self._as_words(*stored_vectors(model, ENGLISH, self._name, self._ids))

    def as_states(self, model: Model) -> list[SenseVectors]:
        folder = stored_sets(model, model.manifest.languages[ENGLISH].heads[0]).folder
        uses, inputs = StoredSets(folder).load(self._name, self._ids)
        return self._as_words(uses, unit(inputs.float().numpy()))

    def _as_words(self, uses: Sequence[Use], vectors: Vectors) -> list[SenseVectors]:
        row = {use.id: n for n, use in enumerate(uses)}
        return [
            SenseVectors(word, vectors[[row[u.id] for u in word]], s) for word, s in self._words
        ]
