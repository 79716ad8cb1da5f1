"""The network of every head: standardised states through one hidden layer."""

from collections.abc import Iterator
from contextlib import contextmanager

import torch
from pydantic import PositiveFloat, PositiveInt
from torch import Tensor, nn

from polysem.core.params import Group, Share


class HeadSize(Group):
    hidden: PositiveInt
    width: PositiveInt
    dropout: Share
    scale: PositiveFloat | None = None  # the squared length of every vector, if it is fixed

    def scaled(self, vectors: Tensor) -> Tensor:
        return self.scale**0.5 * nn.functional.normalize(vectors, dim=-1) if self.scale else vectors


class Standardize(nn.Module):
    """Zero mean and unit deviation per dimension: a few of BERT's dwarf all the others."""

    mean: Tensor
    deviation: Tensor

    def __init__(self, width: int) -> None:
        super().__init__()
        self.register_buffer("mean", torch.zeros(width))
        self.register_buffer("deviation", torch.ones(width))
        self.measuring = False

    def _measure(self, x: Tensor) -> None:
        if self.measuring:
            self.mean.copy_(x.mean(0))
            self.deviation.copy_(x.std(0, correction=0).clamp(min=1e-2))

    def forward(self, x: Tensor) -> Tensor:
        self._measure(x)
        return torch.addcmul(-self.mean / self.deviation, x, 1 / self.deviation)

    def through(self, weight: Tensor, x: Tensor) -> Tensor:
        """`self(x) @ weight.T`, with the scaling folded into the weight: `x` is much larger."""
        self._measure(x)
        scaled = weight / self.deviation
        return nn.functional.linear(x, scaled, -scaled @ self.mean)


@contextmanager
def measuring(network: nn.Module) -> Iterator[None]:
    """Within this block, each `Standardize` takes its mean and deviation from what it is given."""
    layers = [layer for layer in network.modules() if isinstance(layer, Standardize)]
    for layer in layers:
        layer.measuring = True
    with torch.no_grad():
        yield
    for layer in layers:
        layer.measuring = False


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
