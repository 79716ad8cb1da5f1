"""The half of a gloss head that makes a use's sense vector. It needs no inventory."""

from pathlib import Path
from typing import Any, Self

import numpy as np
import torch
from numpy.typing import NDArray
from torch import nn

from polysem.core.stored import load_network, save_network
from polysem.encoder.states import States
from polysem.senses.head import HeadSize, Mlp
from polysem.senses.inputs import Inputs

BATCH = 1024


class Projection(nn.Module):
    """`config` is the head's, and so names the encoder whose states it takes."""

    def __init__(self, config: dict[str, Any], state: dict[str, torch.Tensor]) -> None:
        super().__init__()
        self.config = {key: config[key] for key in ("encoder_width", "size", "encoder")}
        self.target_mlp = Mlp(config["encoder_width"], HeadSize(**config["size"]))
        self.load_state_dict({name: state[name] for name in self.state_dict()})
        self.eval()

    @classmethod
    def load(cls, folder: Path) -> Self:
        """From a stored projection, or from a whole head."""
        return cls(*load_network(folder))

    def save(self, folder: Path) -> None:
        save_network(folder, self, self.config)

    @torch.no_grad()
    def vectors(self, states: States) -> NDArray[np.float32]:
        """A unit vector for each use."""
        rows, cpu = np.arange(len(states.passage)), torch.device("cpu")
        batches = np.array_split(rows, len(rows) // BATCH + 1)
        vectors = torch.cat([self.target_mlp(Inputs(states, b, cpu).target()) for b in batches])
        return nn.functional.normalize(vectors).numpy()

    @torch.no_grad()
    def standardized(self, states: States) -> NDArray[np.float32]:
        """The targets' states as the network takes them in."""
        inputs = Inputs(states, np.arange(len(states.passage)), torch.device("cpu"))
        return self.target_mlp[0](inputs.target()).numpy()
