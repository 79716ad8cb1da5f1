"""Equations 10-11: word matching. With capsules it is DecE2S, without them its baseline."""

from typing import Any

import torch
from torch import Tensor, nn

from polysem.heads.base import HeadSize, SenseHead, Synsets
from polysem.heads.capsules import CapsuleParams
from polysem.heads.context import CapsuleSense
from polysem.heads.inputs import Features


class WordMatcher(SenseHead):
    kind = "word_matcher"

    def __init__(self, encoder_width: int, size: HeadSize, extra_width: int = 0) -> None:
        super().__init__(encoder_width, size)
        width = size.width + extra_width
        self.classifier = nn.Linear(4 * width, 1)
        with torch.no_grad():  # start as a scaled dot product
            product = self.classifier.weight.zero_()[0, 2 * width : 3 * width]
            product.fill_(1 if size.scale else width**-0.5)
            self.classifier.bias.fill_(-(size.scale or 0) / 3)

    def match(self, contexts: Tensor, glosses: Tensor, ranks: Tensor) -> Tensor:
        # A linear layer cannot compare the halves of a bare concatenation.
        pair = [contexts, glosses, contexts * glosses, (contexts - glosses).abs()]
        return self.classifier(torch.cat(pair, -1))[:, 0]

    def loss(self, logits: Tensor, gold: Tensor) -> Tensor:
        real = logits > -torch.inf
        return nn.functional.binary_cross_entropy_with_logits(logits[real], gold[real].float())


class DecE2S(WordMatcher):
    """As in the authors' code, the classifier sees the targets' own states beside the capsules'."""

    kind = "dece2s"

    def __init__(self, encoder_width: int, size: HeadSize, capsule: CapsuleParams) -> None:
        super().__init__(encoder_width, size, capsule.width)
        self.sense = CapsuleSense(encoder_width, capsule)

    def config(self) -> dict[str, Any]:
        return super().config() | {"capsule": self.sense.params.model_dump()}

    def contexts(self, inputs: Features) -> Tensor:
        return torch.cat([super().contexts(inputs), self.sense(inputs).vector], -1)

    def glosses(self, inputs: Features, synsets: Synsets | None) -> Tensor:
        return torch.cat([super().glosses(inputs, synsets), self.sense(inputs).vector], -1)

    def diagnostics(self, inputs: Features) -> dict[str, float]:
        """Near 0, one capsule takes everything; at log(count), all weigh the same."""
        entropy = torch.special.entr(self.sense(inputs).weights).sum(-1)
        return {"capsule_entropy": entropy.mean().item()}
