"""What all sense heads share: one network for a target's state, and one for a gloss's."""

from abc import ABC, abstractmethod
from pathlib import Path
from typing import Any, ClassVar, NamedTuple

import torch
from pydantic import PositiveFloat, PositiveInt
from torch import Tensor, nn

from polysem.core.params import Group, Share
from polysem.core.stored import save_network
from polysem.senses.inputs import Features, Standardize


class HeadSize(Group):
    hidden: PositiveInt
    width: PositiveInt
    dropout: Share
    scale: PositiveFloat | None = None  # the squared length of every vector, if it is fixed


class Synsets(NamedTuple):
    """What WordNet says of G glosses' synsets, beside their text."""

    lexicographer_files: Tensor  # [G]
    neighbours: Tensor  # [G, D]


class Mlp(nn.Sequential):
    def __init__(self, inputs: int, size: HeadSize) -> None:
        super().__init__(
            Standardize(inputs),
            nn.Dropout(size.dropout),
            nn.Linear(inputs, size.hidden),
            nn.GELU(),
            nn.Dropout(size.dropout),
            nn.Linear(size.hidden, size.width),
        )

    @torch.no_grad()
    def start_like(self, other: "Mlp") -> None:
        """Give each part of a wider input the other's weights, so that the two agree at first."""
        state = other.state_dict()
        parts = self.state_dict()["2.weight"].shape[1] // state["2.weight"].shape[1]
        state["2.weight"] = state["2.weight"].repeat(1, parts) / 2
        del state["0.mean"], state["0.deviation"]
        self.load_state_dict(state, strict=False)


class SenseHead(nn.Module, ABC):
    """Shapes: B uses, G glosses, N pairs of a use and a candidate, K candidates, V the width.

    `gloss_width` is that of the glosses' states, where another encoder made them.
    """

    kind: ClassVar[str]

    def __init__(
        self, encoder_width: int, size: HeadSize, gloss_width: int | None = None, parts: int = 2
    ) -> None:
        super().__init__()
        self.encoder_width, self.size, self.gloss_width = encoder_width, size, gloss_width
        self.target_mlp = Mlp(encoder_width, size)
        self.gloss_mlp = Mlp(parts * (gloss_width or encoder_width), size)
        if not gloss_width:
            self.gloss_mlp.start_like(self.target_mlp)

    @property
    def device(self) -> torch.device:
        return next(self.parameters()).device

    def config(self) -> dict[str, Any]:
        """All that it takes to build this head again."""
        size = self.size.model_dump()
        return {"kind": self.kind, "encoder_width": self.encoder_width, "size": size}

    def scaled(self, vectors: Tensor) -> Tensor:
        scale = self.size.scale
        return scale**0.5 * nn.functional.normalize(vectors, dim=-1) if scale else vectors

    def contexts(self, inputs: Features) -> Tensor:
        return self.scaled(self.target_mlp(inputs.target()))  # [B, V]

    def glosses(self, inputs: Features, synsets: Synsets | None) -> Tensor:
        return self.scaled(self.gloss_mlp(torch.cat([inputs.target(), inputs.mean()], -1)))

    def diagnostics(self, inputs: Features) -> dict[str, float]:
        """Figures about the head's inner state, for the training curve."""
        return {}

    @abstractmethod
    def match(self, contexts: Tensor, glosses: Tensor, ranks: Tensor) -> Tensor:
        """Logits [N] for pairs of sense vectors [N, V]. `ranks` orders senses by frequency."""

    @abstractmethod
    def loss(self, logits: Tensor, gold: Tensor) -> Tensor:
        """Both are [B, K], and the logits are -inf beyond a use's candidates."""


def save_head(folder: Path, head: SenseHead, encoder: dict[str, Any]) -> None:
    """`encoder` holds the params of the encoder on whose states the head was trained."""
    save_network(folder, head, {**head.config(), "encoder": encoder})
