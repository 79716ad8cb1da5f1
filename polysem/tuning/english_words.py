"""A fixed sample of English words that have several senses in a labelled set."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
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
from polysem.induction.clustering import Clustering, Rule, Vectors, WardParams
from polysem.senses.projection import unit
from polysem.space_training.sets import FIRST, Reading
from polysem.text.languages import ENGLISH
from polysem.tuning.size import Size
from polysem.tuning.thresholds import Labelled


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


def mean_ari(
    words: Sequence[Labelled], rule: Rule, counts: Sequence[int], ward: WardParams
) -> float:
    """Weighted by uses."""
    trees = (Clustering(word.views[0], np.ones(len(word.uses)), counts, ward) for word in words)
    return weighted_ari(words, (tree.senses(rule) for tree in trees))


def best_rule(words: Sequence[Labelled], params: EnglishInductionParams, ward: WardParams) -> Rule:
    return max(params.rules(), key=lambda rule: mean_ari(words, rule, params.counts, ward))


def weighted_ari(words: Sequence[Labelled], found: Iterable[ArrayLike]) -> float:
    scores = [ari(word.senses, own) for word, own in zip(words, found, strict=True)]
    return float(np.average(scores, weights=[len(word.uses) for word in words]))


class EnglishWords:
    """The sampled words of one of the project's English sets, labelled by a key file."""

    def __init__(self, name: str, keys: Path, params: EnglishInductionParams) -> None:
        self._name, uses = name, read_uses(Path(f"data/english/{name}.parquet"))
        words = sample_words(uses, read_keys(keys), params)
        if not words:
            raise PolysemError(f"{keys} has no word to induce: lower english_induction.min_uses")
        self._words = [([uses[row] for row in rows], np.array(senses)) for rows, senses in words]
        self._ids = {use.id for own, _ in self._words for use in own}

    def through(self, size: Size) -> list[Labelled]:
        return self._as_words(*size.vectors(ENGLISH, self._name, self._ids))

    def as_states(self) -> list[Labelled]:
        uses, inputs = Reading(FIRST, None, context=False).load(self._name, self._ids)
        return self._as_words(uses, unit(inputs.float().numpy()))

    def _as_words(self, uses: Sequence[Use], vectors: Vectors) -> list[Labelled]:
        row = {use.id: n for n, use in enumerate(uses)}
        return [Labelled(own, [vectors[[row[u.id] for u in own]]], s) for own, s in self._words]
