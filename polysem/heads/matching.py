"""Equations 10-11: word matching. With capsules it is DecE2S, without them its baseline."""

import torch
from torch import Tensor, nn

from polysem.heads.base import HeadSize, SenseHead
from polysem.heads.capsules import CapsuleParams
from polysem.heads.context import CapsuleSense
from polysem.heads.inputs import Inputs


class WordMatcher(SenseHead):
    kind = "word_matcher"

    def __init__(self, encoder_width: int, size: HeadSize, extra_width: int = 0) -> None:
        super().__init__(encoder_width, size)
        width = size.width + extra_width
        self.classifier = nn.Linear(4 * width, 1)
        with torch.no_grad():  # start as a scaled dot product
            self.classifier.weight.zero_()[0, 2 * width : 3 * width] = width**-0.5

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

    def contexts(self, inputs: Inputs) -> Tensor:
        return torch.cat([super().contexts(inputs), self.sense(inputs)[0]], -1)

    def glosses(self, inputs: Inputs, lexicographer_files: Tensor) -> Tensor:
        return torch.cat([super().glosses(inputs, lexicographer_files), self.sense(inputs)[0]], -1)

    def diagnostics(self, inputs: Inputs) -> dict[str, float]:
        """Near 0, one capsule takes everything; at log(count), all weigh the same."""
        return {"capsule_entropy": torch.special.entr(self.sense(inputs)[1]).sum(-1).mean().item()}
