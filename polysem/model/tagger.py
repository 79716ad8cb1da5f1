"""What a word's encoder state tells of it: its class, and if it continues an entry or is a name."""

from pathlib import Path
from typing import NamedTuple, Self

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn

from polysem.core.stored import load_network, save_network
from polysem.encoder.states import States

CLASSES = ["n", "v", "a", "r", None]  # None is a function word
FLAGS = ["continues", "name"]


class Tag(NamedTuple):
    """Probabilities. The encoder may not see letter case, so `name` takes a capital as given."""

    classes: list[float]
    continues: float
    name: float = 0.0


class Tagger(nn.Module):
    """A stored tagger may have only the first of `FLAGS`."""

    def __init__(self, encoder_width: int, hidden: int, flags: int = len(FLAGS)) -> None:
        super().__init__()
        self.config = {"encoder_width": encoder_width, "hidden": hidden}
        self.layers = nn.Sequential(
            nn.Linear(encoder_width, hidden), nn.GELU(), nn.Linear(hidden, len(CLASSES) + flags)
        )

    def forward(self, states: States, tokens: NDArray[np.int64]) -> tuple[Tensor, Tensor]:
        """Logits of the classes [words, 5] and of the flags [words, 2], for rows of `tokens`."""
        logits = self.layers(torch.from_numpy(np.asarray(states.tokens[tokens])).float())
        return logits[:, : len(CLASSES)], logits[:, len(CLASSES) :]

    @torch.no_grad()
    def tag(self, states: States, tokens: NDArray[np.int64] | None = None) -> list[Tag]:
        """By default, for each use's first piece."""
        firsts = states.starts[states.passage] + states.position if tokens is None else tokens
        classes, flags = self(states, firsts)
        pairs = zip(classes.softmax(-1).tolist(), flags.sigmoid().tolist(), strict=True)
        return [Tag(chances, *marks) for chances, marks in pairs]

    def save(self, folder: Path) -> None:
        save_network(folder, self, self.config)

    @classmethod
    def load(cls, folder: Path) -> Self:
        config, state = load_network(folder)
        flags = len(state["layers.2.bias"]) - len(CLASSES)
        tagger = cls(config["encoder_width"], config["hidden"], flags)
        tagger.load_state_dict(state)
        return tagger.eval()
