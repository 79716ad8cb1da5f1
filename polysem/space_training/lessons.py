"""Labelled uses with their candidates, as arrays. Shapes: N uses, K candidates, G definitions."""

from collections import Counter
from collections.abc import Container, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Self

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor

from polysem.core.use import Use
from polysem.datasets.keys import read_keys
from polysem.dictionaries.wordnet import WordNet
from polysem.senses.candidates import Rows, sense_counts, sense_ranks
from polysem.space_training.sets import ENGLISH, SETS, Encoded, Reading, stored_uses


class Labels:
    """WordNet, and the labels of every English set but the test sets."""

    def __init__(self) -> None:
        self.wordnet = WordNet(Path("data/raw/wordnet"))
        self.train, self.dev = (read_keys(Path(f"data/split/{n}.key")) for n in ("train", "dev"))
        self.counts = sense_counts(self.train)

    @cached_property
    def others(self) -> dict[str, dict[str, list[str]]]:
        """Of the sets that are no running text. WiC's sentences are not among the examples."""
        examples = read_keys(ENGLISH / "examples.key")
        allowed = stored_uses((SETS / "examples.parquet").resolve())
        return {
            "examples": {use.id: examples[use.id] for use in allowed},
            "glossed": read_keys(SETS / "glossed.key"),
        }

    def parts(self, reading: Reading, others: Sequence[str]) -> tuple[Encoded, Encoded]:
        """The training uses, from SemCor and those of `others` that the encoder read, and dev."""
        more = [reading.load(name, self.others[name]) for name in others if reading.has(name)]
        train = Encoded.joined([reading.load("semcor", self.train), *more])
        return train, reading.load("semcor", self.dev)

    def lessons(self, uses: Sequence[Use]) -> "Lessons":
        gold = self.train | self.dev | self.others["examples"] | self.others["glossed"]
        return Lessons.of(uses, gold, self.wordnet, self.counts, self.others["examples"])


@dataclass
class Lessons:
    """An entry is a lemma with its part of speech."""

    entry: Rows  # [N]
    right: NDArray[np.bool_]  # [N, K]
    candidates: Rows  # [entry, K]: places in `WordNet.synsets`, padded with the first
    log_ranks: NDArray[np.float32]  # [entry, K], padded with infinity

    @classmethod
    def of(
        cls,
        uses: Sequence[Use],
        gold: Mapping[str, list[str]],
        wordnet: WordNet,
        counts: Counter[str],
        unranked: Container[str] = (),
    ) -> Self:
        """Senses rank by `counts`. The `unranked` uses come from no running text."""
        numbers: dict[tuple[str, str | None, bool], int] = {}
        entry = [numbers.setdefault((u.lemma, u.pos, u.id in unranked), len(numbers)) for u in uses]
        entries = [wordnet.senses(lemma, pos) for lemma, pos, _ in numbers]
        place = {name: n for n, name in enumerate(wordnet.synsets)}
        shape = len(entries), max(map(len, entries))
        candidates, log_ranks = np.empty(shape, np.int64), np.full(shape, np.inf, np.float32)
        for (*_, is_flat), n in numbers.items():
            own = [place[sense.synset] for sense in entries[n]]
            candidates[n] = own + own[:1] * (shape[1] - len(own))
            log_ranks[n, : len(own)] = 0 if is_flat else np.log(sense_ranks(entries[n], counts))
        right = np.zeros((len(uses), shape[1]), dtype=bool)
        for row, use in enumerate(uses):
            own = [sense.key in gold[use.id] for sense in entries[entry[row]]]
            right[row, : len(own)] = own
        return cls(np.array(entry), right, candidates, log_ranks)

    @cached_property
    def by_entry(self) -> list[Rows]:
        order = self.entry.argsort(kind="stable")
        return np.split(order, np.flatnonzero(np.diff(self.entry[order])) + 1)

    def batch(self, rows: Rows) -> tuple[Rows, Tensor, Tensor, Tensor]:
        """The distinct definitions [G]; each candidate's place there, log rank and mark [B, K]."""
        log_ranks = self.log_ranks[self.entry[rows]]
        widest = np.isfinite(log_ranks).any(0).sum()
        synsets, places = np.unique(self.candidates[self.entry[rows], :widest], return_inverse=True)
        marks = torch.from_numpy(self.right[rows, :widest])
        return synsets, torch.from_numpy(places), torch.from_numpy(log_ranks[:, :widest]), marks

    def cosines(self, vectors: NDArray[np.float32], table: NDArray[np.float32]) -> Tensor:
        """Of each use with its candidates' rows of `table` [N, K]."""
        found = np.zeros(self.right.shape, np.float32)
        for rows in self.by_entry:
            found[rows] = vectors[rows] @ table[self.candidates[self.entry[rows[0]]]].T
        return torch.from_numpy(found)


def with_prior(logits: Tensor, log_ranks: Tensor, prior: float) -> Tensor:
    """Less the weighted log of each sense's rank, and -inf beyond the candidates."""
    return torch.where(log_ranks.isfinite(), logits - prior * log_ranks, -torch.inf)
