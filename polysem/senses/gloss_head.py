"""The gloss head: a softmax over a word's candidates, with what WordNet knows of each."""

from typing import Any

import torch
from pydantic import NonNegativeFloat
from torch import Tensor, nn

from polysem.core.params import Group
from polysem.dictionaries.wordnet import SUPERSENSES
from polysem.senses.head import HeadSize, SenseHead, Synsets
from polysem.senses.inputs import Features


class Knowledge(Group):
    """The defaults are what a stored head without these keys was trained with."""

    prior: NonNegativeFloat = 1.0  # the weight of the log of a sense's rank
    neighbours: bool = False


class GlossHead(SenseHead):
    kind = "gloss_head"

    def __init__(
        self, encoder_width: int, size: HeadSize, knows: Knowledge, gloss_width: int | None = None
    ) -> None:
        super().__init__(encoder_width, size, gloss_width, 2 + knows.neighbours)
        self.knows = knows
        self.supersenses = nn.Embedding(len(SUPERSENSES), size.width)
        nn.init.normal_(self.supersenses.weight, std=0.02)

    def config(self) -> dict[str, Any]:
        return super().config() | {"knows": self.knows.model_dump()}

    def glosses(self, inputs: Features, synsets: Synsets | None) -> Tensor:
        assert synsets
        parts = [inputs.target(), inputs.mean(), *[synsets.neighbours] * self.knows.neighbours]
        vectors = self.gloss_mlp(torch.cat(parts, -1))
        return self.scaled(vectors + self.supersenses(synsets.lexicographer_files))

    def match(self, contexts: Tensor, glosses: Tensor, ranks: Tensor) -> Tensor:
        products = (contexts * glosses).sum(-1) / (1 if self.size.scale else self.size.width**0.25)
        return products - self.knows.prior * ranks.log()

    def loss(self, logits: Tensor, gold: Tensor) -> Tensor:
        return any_gold_loss(logits, gold)


def any_gold_loss(logits: Tensor, gold: Tensor) -> Tensor:
    """Cross-entropy in which any of a use's gold senses counts as right."""
    return (logits.logsumexp(-1) - logits.masked_fill(~gold, -torch.inf).logsumexp(-1)).mean()
