"""Stored states as batches of tensors. Shapes: B uses, T tokens, W words, D the encoder's width."""

from functools import cached_property
from typing import Any, Protocol

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor

from polysem.encoder.states import States

Rows = NDArray[np.int64]


class Features(Protocol):
    """What a head may ask of a batch. `Inputs` describes each part."""

    def target(self) -> Tensor: ...
    def mean(self) -> Tensor: ...
    def position(self) -> Tensor: ...
    def words(self) -> tuple[Tensor, Tensor]: ...
    def tokens(self) -> tuple[Tensor, Tensor]: ...


class Inputs:
    """Some rows of `States`. A part is read only if a head asks for it."""

    def __init__(self, states: States, rows: Rows, device: torch.device) -> None:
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
