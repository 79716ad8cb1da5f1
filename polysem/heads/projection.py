"""The head that projects an encoder's states of a use or a definition into a space of senses."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any, Self

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn

from polysem.core.stored import load_network, save_network
from polysem.core.vectors import Vectors
from polysem.encoder.states import States
from polysem.heads.inputs import Rows
from polysem.heads.network import HeadSize, Mlp

BATCH = 4096
KEYS = ("encoder_width", "size", "encoder", "context", "space_width")


def head_inputs(
    states: States,
    context: bool,
    layers: Sequence[int] | None = None,
    uses: Rows | None = None,
) -> Tensor:
    """For all uses or these, the mean of the stored layers, or of those at these places, in fp16.

    With `context`, the same mean over the whole passage follows.
    """

    def mean(stored: NDArray[np.float16], rows: Rows) -> Tensor:
        parts = (stored[batch] for batch in np.array_split(rows, len(rows) // BATCH + 1))
        chosen = (part if layers is None else part[:, list(layers)] for part in parts)
        return torch.cat([torch.from_numpy(part).float().mean(1).half() for part in chosen])

    rows = np.arange(len(states.passage)) if uses is None else uses
    targets = mean(states.targets, rows)
    if not context:
        return targets
    passages, places = np.unique(states.passage[rows], return_inverse=True)
    return torch.cat([targets, mean(states.means, passages)[places]], 1)


class Projection(nn.Module):
    """`config` names its encoder. A narrower head than the space is lifted."""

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
        save_network(folder, self, self.config)

    def inputs(self, states: States, uses: Rows | None = None) -> Tensor:
        """What the network takes of the states, which is small enough to be cached."""
        return head_inputs(states, self.context, uses=uses)

    def input_setting(self) -> Any:
        """All that shapes `inputs` beside the states, for a cache's key."""
        return self.context

    def forward(self, inputs: Tensor) -> Tensor:
        return nn.functional.normalize(self.lift(self.target_mlp(inputs.float())).float())

    @torch.no_grad()
    def project(self, inputs: Tensor) -> Vectors:
        """A unit vector for each row of `inputs`."""
        device = next(self.parameters()).device
        return torch.cat([self(part.to(device)).cpu() for part in inputs.split(BATCH)]).numpy()

    @torch.no_grad()
    def standardized(self, inputs: Tensor) -> Vectors:
        """The targets' states as the network takes them in."""
        return self.target_mlp[0](inputs.float())[:, : self.config["encoder_width"]].numpy()
