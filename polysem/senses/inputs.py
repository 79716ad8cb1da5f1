"""Stored states as batches of tensors. Shapes: B uses, T tokens, W words, D the encoder's width."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property
from typing import Any, Protocol

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn

from polysem.encoder.states import States


class Features(Protocol):
    """What a head may ask of a batch. `Inputs` describes each part."""

    def target(self) -> Tensor: ...
    def mean(self) -> Tensor: ...
    def position(self) -> Tensor: ...
    def words(self) -> tuple[Tensor, Tensor]: ...
    def tokens(self) -> tuple[Tensor, Tensor]: ...


class Inputs:
    """Some rows of `States`. A part is read only if a head asks for it."""

    def __init__(self, states: States, rows: NDArray[np.int64], device: torch.device) -> None:
        self._states, self._rows, self._device = states, rows, device
        self._passages = states.passage[rows]

    def _tensor(self, array: NDArray[Any]) -> Tensor:
        return torch.from_numpy(np.asarray(array)).to(self._device)

    def target(self) -> Tensor:
        return self._tensor(self._states.targets[self._rows]).float().mean(1)  # [B, D]

    def mean(self) -> Tensor:
        return self._tensor(self._states.means[self._passages]).float().mean(1)  # [B, D]

    def position(self) -> Tensor:
        return self._tensor(self._states.position[self._rows])  # [B]

    def words(self) -> tuple[Tensor, Tensor]:
        """The static embeddings of the distinct targets [W, D], and each use's row there [B]."""
        words, index = np.unique(self._states.word[self._rows], return_inverse=True)
        return self._tensor(self._states.static[words]).float(), self._tensor(index)

    @cached_property
    def _mask(self) -> NDArray[np.bool_]:
        lengths = self._states.lengths[self._passages]
        return np.arange(lengths.max()) < lengths[:, None]

    def tokens(self) -> tuple[Tensor, Tensor]:
        """All tokens' states without padding [N, D], and the mask that they fill [B, T]."""
        starts = self._states.starts[self._passages]
        places = (starts[:, None] + np.arange(self._mask.shape[1]))[self._mask]
        return self._tensor(self._states.tokens[places]).float(), self._tensor(self._mask)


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
