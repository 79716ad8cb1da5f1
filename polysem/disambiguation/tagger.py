"""A word's part of speech, and whether it continues a multi-word entry, from its encoder state."""

from pathlib import Path
from typing import Self

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn

from polysem.core.stored import load_network, save_network
from polysem.encoder.states import States

CLASSES = ["n", "v", "a", "r", None]  # None is a function word


class Tagger(nn.Module):
    def __init__(self, encoder_width: int, hidden: int) -> None:
        super().__init__()
        self.config = {"encoder_width": encoder_width, "hidden": hidden}
        self.layers = nn.Sequential(
            nn.Linear(encoder_width, hidden), nn.GELU(), nn.Linear(hidden, len(CLASSES) + 1)
        )

    def forward(self, states: States, tokens: NDArray[np.int64]) -> tuple[Tensor, Tensor]:
        """Logits of the classes [words, 5] and of "continues" [words], for rows of `tokens`."""
        logits = self.layers(torch.from_numpy(np.asarray(states.tokens[tokens])).float())
        return logits[:, :-1], logits[:, -1]

    @torch.no_grad()
    def tag(self, states: States) -> tuple[NDArray[np.float32], NDArray[np.float32]]:
        """The same as probabilities, for each use's first piece."""
        classes, continues = self(states, states.starts[states.passage] + states.position)
        return classes.softmax(-1).numpy(), continues.sigmoid().numpy()

    def save(self, folder: Path) -> None:
        save_network(folder, self, self.config)

    @classmethod
    def load(cls, folder: Path) -> Self:
        config, state = load_network(folder)
        tagger = cls(config["encoder_width"], config["hidden"])
        tagger.load_state_dict(state)
        return tagger.eval()
