"""Uses with their candidate senses, and a head's logits for them."""

from collections import Counter
from collections.abc import Container, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor

from polysem.core.use import Use
from polysem.dictionaries.wordnet import WordSense, WordNet
from polysem.encoder.states import States
from polysem.senses.head import SenseHead, Synsets
from polysem.senses.inputs import Inputs

Rows = NDArray[np.int64]
PREDICTION_BATCH = 512


def sense_counts(gold: Mapping[str, list[str]]) -> Counter[str]:
    return Counter(key for keys in gold.values() for key in keys)


def sense_ranks(senses: Sequence[WordSense], counts: Counter[str] | None) -> NDArray[np.float64]:
    """By `counts`, or else in WordNet's order. Tied senses share their mean rank."""
    order = np.array([s.rank if counts is None else -counts[s.key] for s in senses])
    return (order[:, None] > order).sum(1) + ((order[:, None] == order).sum(1) + 1) / 2


class Glosses:
    """The encoded glosses: `uses` are those of `WordNet.gloss_use`, in the order of `states`."""

    def __init__(
        self, uses: Sequence[Use], states: States, wordnet: WordNet, neighbours: NDArray[np.float16]
    ) -> None:
        self.states, self.neighbours = states, torch.from_numpy(neighbours)
        self.row = {use.id: row for row, use in enumerate(uses)}
        self._files = torch.tensor([wordnet.synset(use.id).lexicographer_file for use in uses])

    def content(self) -> Any:
        """All that a head may see of them, for a key."""
        return self.states, self.neighbours, self.row, self._files

    def vectors(self, head: SenseHead, rows: Rows) -> Tensor:
        facts = self._files[rows], self.neighbours[rows].float()
        synsets = Synsets(*(fact.to(head.device) for fact in facts))
        return head.glosses(Inputs(self.states, rows, head.device), synsets)


class Scored(NamedTuple):
    """A batch of B uses, with at most K candidates each and G distinct glosses in all."""

    logits: Tensor  # [B, K], padded with -inf
    contexts: Tensor  # [B, V]
    glosses: Tensor  # [G, V]
    places: Tensor  # [pairs]: the row of `glosses` for each logit that is no padding


@dataclass
class Entry:
    """A lemma with its part of speech."""

    senses: list[WordSense]
    ranks: NDArray[np.float32]
    rows: list[int]  # its uses


class Instances:
    """Some uses of an encoded set.

    WordNet ordered its senses by all of SemCor, the dev part included. With `counts` from the
    training part, ranks are rebuilt from those. The rows that are `unranked`
    were not drawn from running text, so all their senses rank alike.
    """

    def __init__(
        self,
        uses: Mapping[int, Use],
        states: States,
        wordnet: WordNet,
        counts: Counter[str] | None = None,
        unranked: Container[int] = (),
    ) -> None:
        self.uses, self.states = uses, states
        entries: dict[tuple[str, str | None, bool], Entry] = {}
        self.entry: dict[int, Entry] = {}
        for row, use in uses.items():
            if (name := (use.lemma, use.pos, row in unranked)) not in entries:
                senses = wordnet.senses(use.lemma, use.pos)
                ranks = sense_ranks(senses, counts)
                ranks = np.ones_like(ranks) if row in unranked else ranks
                entries[name] = Entry(senses, ranks.astype(np.float32), [])
            entries[name].rows.append(row)
            self.entry[row] = entries[name]
        self.ambiguous = [entry for entry in entries.values() if len(entry.senses) > 1]

    def content(self) -> Any:
        """All that a head may see of them, for a key."""
        return self.states, {row: use.id for row, use in self.uses.items()}, self.ambiguous

    def score(self, head: SenseHead, glosses: Glosses, rows: Rows) -> Scored:
        """Each distinct gloss goes through the head once."""
        entries = [self.entry[row] for row in rows]
        needed = [glosses.row[sense.synset] for entry in entries for sense in entry.senses]
        distinct, index = np.unique(needed, return_inverse=True)
        vectors, places = glosses.vectors(head, distinct), torch.tensor(index).to(head.device)
        contexts = head.contexts(Inputs(self.states, rows, head.device))
        ranks = [entry.ranks for entry in entries]
        logits = match_candidates(head, contexts, vectors.index_select(0, places), ranks)
        return Scored(logits, contexts, vectors, places)

    def right(self, rows: Iterable[int], gold: Mapping[str, list[str]]) -> Tensor:
        """Which candidates are gold senses, in the shape of the logits."""
        marks = [[s.key in gold[self.uses[r].id] for s in self.entry[r].senses] for r in rows]
        widest = max(map(len, marks))
        return torch.tensor([row + [False] * (widest - len(row)) for row in marks])

    def batches(self) -> list[Rows]:
        """The ambiguous uses, a lemma's together."""
        rows = np.array([row for entry in self.ambiguous for row in entry.rows], dtype=np.int64)
        return [rows[n : n + PREDICTION_BATCH] for n in range(0, len(rows), PREDICTION_BATCH)]

    def answers(self, choices: Iterable[tuple[int, int]]) -> dict[str, list[str]]:
        """Keys by id for pairs of a row and a candidate's number; else the first sense."""
        chosen = dict(choices)
        return {
            use.id: [self.entry[row].senses[chosen.get(row, 0)].key]
            for row, use in self.uses.items()
            if self.entry[row].senses
        }

    @torch.no_grad()
    def predict(self, head: SenseHead, glosses: Glosses) -> dict[str, list[str]]:
        return self.answers(
            choice
            for rows in self.batches()
            for choice in zip(
                rows, self.score(head, glosses, rows).logits.argmax(1).tolist(), strict=True
            )
        )


def match_candidates(
    head: SenseHead, contexts: Tensor, glosses: Tensor, ranks: Sequence[NDArray[np.float32]]
) -> Tensor:
    """`glosses` holds the vectors of the first use's candidates, then the second's, and so on."""
    sizes = torch.tensor([len(r) for r in ranks], device=head.device)
    mask = torch.arange(int(sizes.max()), device=head.device) < sizes[:, None]
    flat_ranks = torch.from_numpy(np.concatenate(ranks)).to(head.device)
    flat = head.match(contexts.repeat_interleave(sizes, 0), glosses, flat_ranks)
    return flat.new_full(mask.shape, -torch.inf).index_put((mask,), flat)
