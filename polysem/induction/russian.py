"""Russian contexts as vectors, by any method that the pipeline has tried."""

import sys
from collections.abc import Sequence
from functools import cached_property
from itertools import accumulate
from math import ceil

import numpy as np

from polysem.core.use import Use
from polysem.download.fetch import downloaded
from polysem.induction.clustering import Rule, WardParams
from polysem.induction.represented import Represented
from polysem.induction.source import Floats, compute_parts
from polysem.papers.centerword.model import CenterwordModel
from polysem.papers.centerword.statistics import WordStatistics
from polysem.papers.centerword.weights import Weigher, Weighting, WeightParams
from polysem.papers.centerword.word_vectors import from_navec, load_word_vectors
from polysem.senses.definitions import topics_of
from polysem.senses.space import Space
from polysem.text.forms import hide_target
from polysem.text.languages import RUSSIAN
from polysem.text.russian import CENTERWORD
from polysem.text.typography import LONGEST_WORD

TOKEN_CHARACTERS = 12  # on average at most: attention's memory grows with the square of the pieces
RUSSE_CONTEXTS = 150  # the most that one of its words has


class Russian:
    def __init__(self, space: Space) -> None:
        self.space, self.model = space, space.model
        self._induction = self.model.settings("induction.json")
        self.weights = WeightParams(**self._induction["weights"])

    @cached_property
    def centerword(self) -> CenterwordModel:
        return CenterwordModel.load(self.model.path("centerword"))

    @cached_property
    def _weigher(self) -> Weigher:
        path, own = self.model.path, self.model.project
        return Weigher(
            load_word_vectors(path("word_vectors")) if own else from_navec(downloaded("navec")),
            WordStatistics.load(path("word_statistics.parquet")),
            WordStatistics.load(path("context_statistics.parquet")),
            self.weights,
        )

    def represent(self, uses: Sequence[Use], method: str | None) -> Represented:
        methods = self._induction["methods"]
        method = method or self._induction["default"]
        weighting, source = Weighting.of(**methods[method]), _LiveSource(self, uses)
        rule = Rule(**self._induction.get("rules", {}).get(method, {}))
        attention = source.guesses[0] if weighting.attention else None
        bags = self._weigher.bags(
            source.tokens,
            attention or _even(source.tokens),
            compute_parts([name for name, _ in weighting.shares], source),
        )
        return Represented(
            method,
            bags.vectors(weighting),
            rule,
            self._induction["counts"],
            WardParams(**self._induction.get("ward", {})),
            source.senses if rule.refine else None,
            self._gated(source) if rule.refine else None,
            list(zip(source.tokens, attention, strict=True)) if attention else None,
        )

    def _gated(self, source: "_LiveSource") -> Floats:
        """What the thresholds read, weighed in sets no larger than those that they were fitted on.

        Over thousands of contexts, chi-squared favours the corpus's commonest words, so all the
        contexts look alike.
        """
        count, weighting = len(source.tokens), self.weights.gate.weighting()
        sets = ceil(count / RUSSE_CONTEXTS)
        gated: dict[int, Floats] = {}
        for rows in (range(first, count, sets) for first in range(sets)):
            tokens = [source.tokens[n] for n in rows]
            bags = self._weigher.bags(tokens, _even(tokens), {"head": source.senses[rows]})
            gated.update(zip(rows, bags.vectors(weighting), strict=True))
        return np.array([gated[n] for n in range(count)])


class _LiveSource:
    def __init__(self, language: Russian, uses: Sequence[Use]) -> None:
        self._language, self.uses, self.params = language, uses, language.weights
        self.tokens = [_near_target(hide_target(use), self.params.side) for use in uses]

    @cached_property
    def guesses(self) -> tuple[list[Floats], Floats]:
        return self._language.centerword.attend(self.tokens)

    @property
    def decoder(self) -> Floats:
        return self.guesses[1]

    @property
    def states(self) -> Floats:
        route = self._language.space.route(RUSSIAN)
        head = route.heads[0]
        return head.projection.standardized(head.inputs(route.windows(self.uses), is_kept=True))

    @cached_property
    def senses(self) -> Floats:
        return self._language.space.vectors(self.uses, is_kept=True)

    @property
    def topics(self) -> Floats:
        return topics_of(self._language.space.topic_inputs(self.uses, is_kept=True))


def _even(contexts: Sequence[list[str]]) -> list[Floats]:
    return [np.ones(len(tokens), np.float32) for tokens in contexts]


def _near_target(tokens: list[str], side: int) -> list[str]:
    middle = tokens.index(CENTERWORD) if CENTERWORD in tokens else 0
    left, right = tokens[:middle][::-1], tokens[middle:]

    def near(outward: list[str], most: int) -> list[str]:
        # Interned, there is one string for each word, however many contexts.
        short = [sys.intern(token[:LONGEST_WORD]) for token in outward[:most]]
        return short[: sum(n <= TOKEN_CHARACTERS * most for n in accumulate(map(len, short))) or 1]

    return near(left, side)[::-1] + near(right, side + 1)
