"""A head: the small network that takes an encoder's states of a text into the sense space."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any, Self

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn

from polysem.core.stored import FORMAT, load_network, save_network
from polysem.encoder.states import States
from polysem.senses.head import HeadSize, Mlp

Vectors = NDArray[np.float32]

BATCH = 4096
KEYS = ("format", "encoder_width", "size", "encoder", "context", "space_width")


def head_inputs(
    states: States,
    context: bool,
    layers: Sequence[int] | None = None,
    uses: NDArray[np.int64] | None = None,
) -> Tensor:
    """For all uses or these, the mean of the stored layers, or of those at these places, in fp16.

    With `context`, the same mean over the whole passage follows.
    """

    def mean(stored: NDArray[np.float16], rows: NDArray[np.int64]) -> Tensor:
        parts = (stored[own] for own in np.array_split(rows, len(rows) // BATCH + 1))
        chosen = (part if layers is None else part[:, list(layers)] for part in parts)
        return torch.cat([torch.from_numpy(part).float().mean(1).half() for part in chosen])

    rows = np.arange(len(states.passage)) if uses is None else uses
    targets = mean(states.targets, rows)
    if not context:
        return targets
    passages, places = np.unique(states.passage[rows], return_inverse=True)
    return torch.cat([targets, mean(states.means, passages)[places]], 1)


class Projection(nn.Module):
    """`config` names the encoder whose states it takes. A head narrower than the space is lifted.

    It can also be the half of a paper's head that makes a use's vector.
    """

    def __init__(self, config: dict[str, Any]) -> None:
        super().__init__()
        self.config = {key: config[key] for key in KEYS if key in config}
        self.context, size = bool(config.get("context")), HeadSize(**config["size"])
        self.target_mlp = Mlp(config["encoder_width"] * (1 + self.context), size)
        self.width = width = config.get("space_width", size.width)
        self.lift = nn.Identity() if width == size.width else nn.Linear(size.width, width)

    @classmethod
    def load(cls, folder: Path) -> Self:
        config, state = load_network(folder)
        head = cls(config)
        head.load_state_dict({name: state[name] for name in head.state_dict()})
        return head.eval()

    def save(self, folder: Path) -> None:
        save_network(folder, self, {"format": FORMAT} | self.config)

    def forward(self, inputs: Tensor) -> Tensor:
        return nn.functional.normalize(self.lift(self.target_mlp(inputs.float())).float())

    @torch.no_grad()
    def project(self, inputs: Tensor) -> Vectors:
        """A unit vector for each row of `head_inputs`."""
        device = next(self.parameters()).device
        return torch.cat([self(part.to(device)).cpu() for part in inputs.split(BATCH)]).numpy()

    def vectors(self, states: States) -> Vectors:
        return self.project(head_inputs(states, self.context))

    @torch.no_grad()
    def standardized(self, inputs: Tensor) -> Vectors:
        """The targets' states as the network takes them in."""
        return self.target_mlp[0](inputs.float())[:, : self.config["encoder_width"]].numpy()


def unit(vectors: NDArray[Any]) -> Vectors:
    lengths = np.linalg.norm(vectors, axis=-1, keepdims=True)
    return (vectors / lengths.clip(min=1e-9)).astype(np.float32)
