"""Uses with the WordNet senses that compete for them, as arrays.

Shapes: N uses, B of them in a batch, K candidates at most, G distinct definitions.
"""

from collections import Counter
from collections.abc import Container, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple, Self

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor

from polysem.core.use import Use
from polysem.core.vectors import Vectors
from polysem.dictionaries.wordnet import WordNet, WordSense
from polysem.heads.inputs import Rows


def sense_counts(gold: Mapping[str, list[str]]) -> Counter[str]:
    return Counter(key for keys in gold.values() for key in keys)


def sense_ranks(senses: Sequence[WordSense], counts: Counter[str] | None) -> NDArray[np.float64]:
    """By `counts`, or else in WordNet's order. Tied senses share their mean rank."""
    order = np.array([s.rank if counts is None else -counts[s.key] for s in senses])
    return (order[:, None] > order).sum(1) + ((order[:, None] == order).sum(1) + 1) / 2


class CandidateBatch(NamedTuple):
    definitions: Rows  # [G]: each goes through its network once
    places: Tensor  # [B, K]: in `definitions`
    log_ranks: Tensor  # [B, K]: infinite beyond a use's candidates
    right: Tensor  # [B, K]


@dataclass
class Candidates:
    """An entry is a lemma with its part of speech."""

    entry: Rows  # [N]
    right: NDArray[np.bool_]  # [N, K]
    definitions: Rows  # [entry, K]: rows of a table of definitions, padded with the first
    log_ranks: NDArray[np.float32]  # [entry, K], padded with infinity

    @classmethod
    def of(
        cls,
        uses: Sequence[Use],
        wordnet: WordNet,
        definition_rows: Mapping[str, int],
        gold: Mapping[str, list[str]],
        counts: Counter[str] | None = None,
        unranked: Container[str] = (),
    ) -> Self:
        """`definition_rows` go by synset, and `gold` by a use's id.

        WordNet ordered its senses by all of SemCor, the dev part included, so `counts` of the
        training part rank them anew. The `unranked` uses come from no running text.
        """
        numbers: dict[tuple[str, str | None, bool], int] = {}
        entry = [numbers.setdefault((u.lemma, u.pos, u.id in unranked), len(numbers)) for u in uses]
        entries = [wordnet.senses(lemma, pos) for lemma, pos, _ in numbers]
        shape = len(entries), max(map(len, entries), default=1)
        definitions, log_ranks = np.empty(shape, np.int64), np.full(shape, np.inf, np.float32)
        for (*_, is_flat), n in numbers.items():
            rows = [definition_rows[sense.synset] for sense in entries[n]]
            definitions[n] = rows + rows[:1] * (shape[1] - len(rows))
            log_ranks[n, : len(rows)] = 0 if is_flat else np.log(sense_ranks(entries[n], counts))
        right = np.zeros((len(uses), shape[1]), dtype=bool)
        for row, use in enumerate(uses):
            marks = [sense.key in gold.get(use.id, ()) for sense in entries[entry[row]]]
            right[row, : len(marks)] = marks
        return cls(np.array(entry, np.int64), right, definitions, log_ranks)

    @cached_property
    def by_entry(self) -> list[Rows]:
        order = self.entry.argsort(kind="stable")
        return np.split(order, np.flatnonzero(np.diff(self.entry[order])) + 1)

    def batch(self, rows: Rows, device: torch.device) -> CandidateBatch:
        entries = self.entry[rows]
        widest = np.isfinite(self.log_ranks[entries]).any(0).sum()
        distinct, places = np.unique(self.definitions[entries, :widest], return_inverse=True)
        arrays = places, self.log_ranks[entries, :widest], self.right[rows, :widest]
        return CandidateBatch(distinct, *(torch.from_numpy(array).to(device) for array in arrays))

    def cosines(self, vectors: Vectors, table: Vectors) -> Tensor:
        """Of each use with its candidates' rows of `table` [N, K]."""
        found = np.zeros(self.right.shape, np.float32)
        for rows in self.by_entry:
            found[rows] = vectors[rows] @ table[self.definitions[self.entry[rows[0]]]].T
        return torch.from_numpy(found)


def with_prior(logits: Tensor, log_ranks: Tensor, prior: float) -> Tensor:
    """Under a log-rank prior of this weight, and -inf beyond the candidates."""
    return torch.where(log_ranks.isfinite(), logits - prior * log_ranks, -torch.inf)
