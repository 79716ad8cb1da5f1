"""Disambiguation as word matching: each use against the encoded gloss of each candidate sense."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
import torch
from torch import Tensor

from polysem.core.use import Use
from polysem.dictionaries.wordnet import WordNet
from polysem.encoder.states import States
from polysem.heads.candidates import Candidates
from polysem.heads.inputs import Inputs, Rows
from polysem.papers.dece2s.baselines import first_sense
from polysem.papers.dece2s.model import WordMatcher

PREDICTION_BATCH = 512


class Glosses:
    """`uses` are those of `WordNet.gloss_use`, in the order of `states`."""

    def __init__(self, uses: Sequence[Use], states: States) -> None:
        self.rows, self.states = {use.id: row for row, use in enumerate(uses)}, states


class Instances:
    """Some uses, by their rows of `states`. A batch counts only the ambiguous ones."""

    def __init__(
        self,
        uses: Mapping[int, Use],
        states: States,
        glosses: Glosses,
        wordnet: WordNet,
        gold: Mapping[str, list[str]] | None = None,
    ) -> None:
        self.uses, self.states, self.glosses, self.wordnet = uses, states, glosses, wordnet
        rows = [row for row, use in uses.items() if len(wordnet.senses(use.lemma, use.pos)) > 1]
        self.rows, self.ambiguous = np.array(rows, np.int64), [uses[row] for row in rows]
        self.candidates = Candidates.of(self.ambiguous, wordnet, glosses.rows, gold or {})

    def content(self) -> Any:
        """All that a matcher may see of them, for a key."""
        return len(self.uses), self.rows, self.candidates, self.states, self.glosses.states

    def inputs(self, batch: Rows, device: torch.device) -> Inputs:
        return Inputs(self.states, self.rows[batch], device)

    def score(self, matcher: WordMatcher, batch: Rows) -> tuple[Tensor, Tensor]:
        """The candidates' logits, padded with -inf, and which of them are right."""
        definitions, places, log_ranks, right = self.candidates.batch(batch, matcher.device)
        glosses = matcher.glosses(Inputs(self.glosses.states, definitions, matcher.device))
        contexts, real = matcher.contexts(self.inputs(batch, matcher.device)), log_ranks.isfinite()
        flat = matcher.match(
            contexts.repeat_interleave(real.sum(1), 0), glosses.index_select(0, places[real])
        )
        return flat.new_full(real.shape, -torch.inf).index_put((real,), flat), right

    def batches(self) -> list[Rows]:
        """All the ambiguous uses, a lemma's together."""
        rows = np.concatenate(self.candidates.by_entry)
        return [rows[n : n + PREDICTION_BATCH] for n in range(0, len(rows), PREDICTION_BATCH)]

    @torch.no_grad()
    def predict(self, matcher: WordMatcher) -> dict[str, list[str]]:
        answers = first_sense(self.uses.values(), self.wordnet)
        for batch in self.batches():
            for number, best in zip(batch, self.score(matcher, batch)[0].argmax(1), strict=True):
                use = self.ambiguous[number]
                answers[use.id] = [self.wordnet.senses(use.lemma, use.pos)[best].key]
        return answers
