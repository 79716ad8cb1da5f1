"""The gloss head: a softmax over a word's candidates, with a prior for frequent senses."""

import torch
from torch import Tensor, nn

from polysem.formats.wordnet import SUPERSENSES
from polysem.heads.base import HeadSize, SenseHead
from polysem.heads.inputs import Inputs


class GlossHead(SenseHead):
    kind = "gloss_head"

    def __init__(self, encoder_width: int, size: HeadSize) -> None:
        super().__init__(encoder_width, size)
        self.supersenses = nn.Embedding(len(SUPERSENSES), size.width)
        nn.init.normal_(self.supersenses.weight, std=0.1)

    def glosses(self, inputs: Inputs, lexicographer_files: Tensor) -> Tensor:
        return super().glosses(inputs, lexicographer_files) + self.supersenses(lexicographer_files)

    def match(self, contexts: Tensor, glosses: Tensor, ranks: Tensor) -> Tensor:
        return (contexts * glosses).sum(-1) / self.size.width**0.25 - ranks.log()

    def loss(self, logits: Tensor, gold: Tensor) -> Tensor:
        """Any of a use's gold senses counts as right."""
        return (logits.logsumexp(-1) - logits.masked_fill(~gold, -torch.inf).logsumexp(-1)).mean()
