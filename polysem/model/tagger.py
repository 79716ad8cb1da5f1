"""The tagger: what a word is in its sentence, from the state that the head reads of it anyway."""

import re
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple, Protocol, Self

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn

from polysem.core.stored import load_network, save_network
from polysem.core.use import Use
from polysem.encoder.states import States
from polysem.heads.network import Standardize
from polysem.heads.projection import head_inputs
from polysem.text.morphology import ANY

CLASSES = ["n", "v", "a", "r", None]  # None is a function word, an auxiliary too
FLAGS = ["continues", "name", "auxiliary", "particle"]  # "continues" a multi-word entry
SHAPES, DISTANCES = 5, 3  # features
_BEFORE, _AFTER = re.compile(r"(\W*)(?:\w*(\w))?"), re.compile(r"\W{0,3}(\w?)")


class Tag(NamedTuple):
    """Probabilities, and the vector with which a word points at its verb."""

    classes: list[float]
    continues: float
    name: float = 0.0
    auxiliary: float = 0.0
    particle: float = 0.0
    pointer: NDArray[np.float32] | None = None

    def chance(self, pos: str) -> float:
        """Of any of these letters of `ANY`."""
        *content, function = self.classes
        auxiliary = min(function, self.auxiliary)
        chances = *content, auxiliary, function - auxiliary
        return sum(chance for letter, chance in zip(ANY, chances, strict=True) if letter in pos)


class StateTagger(Protocol):
    def tag_states(self, states: States, uses: Sequence[Use]) -> list[Tag]: ...


class Outputs(NamedTuple):
    classes: Tensor  # [W words, CLASSES]
    flags: Tensor  # [W, FLAGS]
    pointers: Tensor  # [W, a query, a key, and a weight for each of DISTANCES]


class Tagger(nn.Module):
    """An MLP over a word's state and its letter case, which an uncased encoder does not see."""

    def __init__(self, config: dict[str, Any], dropout: float = 0) -> None:
        super().__init__()
        self.config = {key: config[key] for key in ("encoder_width", "hidden", "pointer")}
        self.width, hidden = config["encoder_width"], config["hidden"]
        self._sizes = [len(CLASSES), len(FLAGS), 2 * config["pointer"] + DISTANCES]
        self.states = nn.Sequential(
            Standardize(self.width), nn.Dropout(dropout), nn.Linear(self.width, hidden)
        )
        self.shapes = nn.Embedding(2**SHAPES, hidden)
        self.output = nn.Sequential(
            nn.GELU(), nn.Dropout(dropout), nn.Linear(hidden, sum(self._sizes))
        )
        nn.init.normal_(self.shapes.weight, std=0.3)

    def forward(self, inputs: Tensor, shapes: Tensor) -> Outputs:
        """`inputs` are a head's, which start with the target's state."""
        hidden = self.states(inputs[:, : self.width].float()) + self.shapes(shapes)
        return Outputs(*self.output(hidden).split(self._sizes, 1))

    @torch.no_grad()
    def tag(self, inputs: Tensor, uses: Sequence[Use]) -> list[Tag]:
        classes, flags, pointers = self(inputs, shapes_of(uses))
        rows = classes.softmax(-1).tolist(), flags.sigmoid().tolist(), pointers.numpy()
        return [
            Tag._make([row, *marks, pointer]) for row, marks, pointer in zip(*rows, strict=True)
        ]

    def tag_states(self, states: States, uses: Sequence[Use]) -> list[Tag]:
        return self.tag(head_inputs(states, context=False), uses)

    def save(self, folder: Path) -> None:
        save_network(folder, self, self.config)

    @classmethod
    def load(cls, folder: Path) -> Self:
        config, state = load_network(folder)
        tagger = cls(config)
        tagger.load_state_dict(state)
        return tagger.eval()


def link_logits(pointers: Tensor) -> Tensor:
    """[W, W], for words in a row: that the second is the verb on which the first depends."""
    width, places = (pointers.shape[1] - DISTANCES) // 2, torch.arange(len(pointers))
    queries, keys, weights = pointers.split([width, width, DISTANCES], 1)
    gaps = places - places[:, None]
    distances = torch.stack([gaps > 0, gaps.clamp(min=0).log1p(), (-gaps).clamp(min=0).log1p()], -1)
    logits = queries @ keys.T / width**0.5 + (distances * weights[:, None]).sum(-1)
    return logits.masked_fill(gaps == 0, -1e4)


def shapes_of(uses: Sequence[Use]) -> Tensor:
    """A number for the letter case of each word and of its neighbours."""
    numbers = []
    for use in uses:
        before = _BEFORE.match(use.text[max(use.start - 24, 0) : use.start][::-1])
        after, form = _AFTER.match(use.text, use.end), use.form
        assert before and after
        is_first = not before[2] or any(mark in before[1] for mark in '.!?:"“«„\n')
        capitals = (letter.isupper() for letter in (form[:1], before[2] or "", after[1]))
        bits = *capitals, len(form) > 1 and form.isupper(), is_first
        numbers.append(sum(bit << n for n, bit in enumerate(bits)))
    return torch.tensor(numbers, dtype=torch.long)
