"""Topics: what a text is about, as a linear map of an encoder's states into one small space.

A head sees the word and little else, so the topic tells homonyms apart where that does not.
"""

from pathlib import Path
from typing import Any, Self

import torch
from torch import Tensor, nn

from polysem.core.stored import load_network
from polysem.core.vectors import Vectors
from polysem.heads.projection import Projection


class TopicProjection(Projection):
    """Each use gets two unit vectors, side by side: its passage's topic, and its word's there."""

    def __init__(self, config: dict[str, Any]) -> None:
        nn.Module.__init__(self)
        self.config, self.context, self.width = config, True, config["width"]
        self.centre = nn.Parameter(torch.zeros(config["encoder_width"]))
        self.matrix = nn.Parameter(torch.zeros(config["encoder_width"], self.width))

    @classmethod
    def of(cls, encoder: dict[str, Any], centre: Vectors, matrix: Vectors) -> Self:
        head = cls({"encoder": encoder, "encoder_width": len(centre), "width": matrix.shape[1]})
        head.load_state_dict({"centre": torch.tensor(centre), "matrix": torch.tensor(matrix)})
        return head

    @classmethod
    def load(cls, folder: Path) -> Self:
        config, state = load_network(folder)
        head = cls({key: config[key] for key in ("encoder", "encoder_width", "width")})
        head.load_state_dict(state)
        return head

    def forward(self, inputs: Tensor) -> Tensor:
        states = nn.functional.normalize(inputs.float().unflatten(1, (2, -1)).flip(1), dim=2)
        return nn.functional.normalize((states - self.centre) @ self.matrix, dim=2).flatten(1)
