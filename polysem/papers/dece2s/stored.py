"""A trained word matcher on disk, and DecE2S as a head that the commands can read uses with."""

from pathlib import Path
from typing import Any

import numpy as np
import torch
from torch import Tensor, nn

from polysem.core.stored import load_network, save_network
from polysem.core.vectors import Vectors
from polysem.encoder.states import States
from polysem.heads.inputs import Inputs, Rows
from polysem.heads.network import HeadSize
from polysem.heads.projection import Projection
from polysem.papers.dece2s.model import CapsuleParams, CapsuleSense, DecE2S, WordMatcher


def save_matcher(folder: Path, matcher: WordMatcher, encoder: dict[str, Any]) -> None:
    """`encoder` holds the params of the encoder on whose states it was trained."""
    save_network(folder, matcher, {**matcher.config(), "encoder": encoder})


def load_matcher(folder: Path) -> WordMatcher:
    config, state = load_network(folder)
    width, size = config["encoder_width"], HeadSize(**config["size"])
    capsule = CapsuleParams(**config["capsule"]) if config["kind"] == DecE2S.kind else None
    matcher = DecE2S(width, size, capsule) if capsule else WordMatcher(width, size)
    matcher.load_state_dict(state)
    return matcher.eval()


class CapsuleProjection(Projection):
    """The direction of `DecE2S.contexts`. Its inputs are a target's state and its sense vector."""

    def __init__(self, config: dict[str, Any]) -> None:
        super().__init__(config)
        self.size, capsule = HeadSize(**config["size"]), CapsuleParams(**config["capsule"])
        self.sense = CapsuleSense(config["encoder_width"], capsule)
        self.width += capsule.width

    @torch.no_grad()
    def inputs(self, states: States, uses: Rows | None = None) -> Tensor:
        rows = np.arange(len(states.passage)) if uses is None else uses
        composed = self.sense(Inputs(states, rows, torch.device("cpu"))).vector
        return torch.cat([super().inputs(states, rows), composed.half()], 1)

    def input_setting(self) -> Any:
        return self.sense.params, self.sense.state_dict()

    def forward(self, inputs: Tensor) -> Tensor:
        targets, composed = inputs.float().tensor_split([self.config["encoder_width"]], 1)
        vectors = torch.cat([self.size.scaled(self.target_mlp(targets)), composed], 1)
        return nn.functional.normalize(vectors)

    def standardized(self, inputs: Tensor) -> Vectors:
        return super().standardized(inputs[:, : self.config["encoder_width"]])
