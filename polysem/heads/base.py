"""What all sense heads share: one network for a target's state, and one for a gloss's."""

from abc import ABC, abstractmethod
from typing import ClassVar

import torch
from pydantic import PositiveInt
from torch import Tensor, nn

from polysem.heads.inputs import Inputs, Standardize
from polysem.params import Group, Share


class HeadSize(Group):
    hidden: PositiveInt
    width: PositiveInt
    dropout: Share


def _mlp(inputs: int, size: HeadSize) -> nn.Sequential:
    return nn.Sequential(
        Standardize(inputs),
        nn.Dropout(size.dropout),
        nn.Linear(inputs, size.hidden),
        nn.GELU(),
        nn.Dropout(size.dropout),
        nn.Linear(size.hidden, size.width),
    )


class SenseHead(nn.Module, ABC):
    """Shapes: B uses, G glosses, N pairs of a use and a candidate, K candidates, V the width."""

    kind: ClassVar[str]

    def __init__(self, encoder_width: int, size: HeadSize) -> None:
        super().__init__()
        self.encoder_width, self.size = encoder_width, size
        self.target_mlp, self.gloss_mlp = _mlp(encoder_width, size), _mlp(2 * encoder_width, size)

    @property
    def device(self) -> torch.device:
        return next(self.parameters()).device

    def contexts(self, inputs: Inputs) -> Tensor:
        return self.target_mlp(inputs.target())  # [B, V]

    def glosses(self, inputs: Inputs, lexicographer_files: Tensor) -> Tensor:
        return self.gloss_mlp(torch.cat([inputs.target(), inputs.mean()], -1))  # [G, V]

    def diagnostics(self, inputs: Inputs) -> dict[str, float]:
        """Figures about the head's inner state, for the training curve."""
        return {}

    @abstractmethod
    def match(self, contexts: Tensor, glosses: Tensor, ranks: Tensor) -> Tensor:
        """Logits [N] for pairs of sense vectors [N, V]. `ranks` orders senses by frequency."""

    @abstractmethod
    def loss(self, logits: Tensor, gold: Tensor) -> Tensor:
        """Both are [B, K], and the logits are -inf beyond a use's candidates."""
