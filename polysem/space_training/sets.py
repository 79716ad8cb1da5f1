"""Where each encoder's stored states are, and what a head takes from them."""

from collections.abc import Container, Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path
from typing import Any, NamedTuple, Self

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor

from polysem.core.errors import PolysemError
from polysem.core.files import read_json
from polysem.core.use import Use
from polysem.datasets.sense_sets import ENGLISH_SETS, MULTILINGUAL_SETS
from polysem.datasets.uses import read_uses
from polysem.encoder.states import States
from polysem.senses.projection import Projection, head_inputs

ENGLISH, SETS = Path("data/english"), Path("data/sense_sets")
FIRST = "encoder"  # its head is trained with the definitions' side, and teaches the others


def _sets(names: Sequence[str], uses: Path, states: str) -> dict[str, tuple[Path, Path]]:
    return {name: (uses / f"{name}.parquet", Path("data", states, name)) for name in names}


# By the encoder's section of the params: each set's uses and states.
STORED = {
    "encoder": _sets(["semcor", "examples", "all_words", "wic"], ENGLISH, "states")
    | _sets(ENGLISH_SETS, SETS, "sense_states"),
    "sense_encoder": _sets([*MULTILINGUAL_SETS, "test"], SETS, "sense_states")
    | _sets(["pairs"], Path("data/studies/pairs"), "studies/pairs"),
    "fast_encoder": _sets(["semcor", "examples", "wic"], ENGLISH, "fast_states")
    | _sets(ENGLISH_SETS, SETS, "fast_sense_states"),
    "fast_sense_encoder": _sets(MULTILINGUAL_SETS, SETS, "fast_sense_states"),
    "large_encoder": _sets(
        [*MULTILINGUAL_SETS, "test"], Path("data/studies/large_sets"), "studies/large_states"
    ),
    "definition_encoder": _sets(["definitions"], SETS, "definition_states"),
}

stored_uses = cache(read_uses)


class Encoded(NamedTuple):
    uses: list[Use]
    inputs: Tensor

    def only(self, rows: Sequence[int]) -> "Encoded":
        return Encoded([self.uses[row] for row in rows], self.inputs[list(rows)])

    @staticmethod
    def joined(sets: Sequence["Encoded"]) -> "Encoded":
        uses = [use for own in sets for use in own.uses]
        return Encoded(uses, torch.cat([own.inputs for own in sets]))


@dataclass(frozen=True)
class Reading:
    """What a head reads of an encoder. Without `layers`, all that are stored."""

    encoder: str
    layers: Sequence[int] | None
    context: bool

    @classmethod
    def of(cls, encoder: str, head: Projection) -> Self:
        return cls(encoder, head.config["encoder"]["target_layers"], head.context)

    def has(self, name: str) -> bool:
        return name in STORED[self.encoder]

    def targets(self, inputs: Tensor) -> NDArray[np.float16]:
        """The inputs without their passages' part."""
        return inputs[:, : inputs.shape[1] // (1 + self.context)].numpy()

    @cached_property
    def _stored(self) -> dict[str, Any]:
        states = next(iter(STORED[self.encoder].values()))[1]
        return dict(read_json(states / "states.json")["encoder"])

    def params(self) -> dict[str, Any]:
        """Of the encoder, as a command loads it. Only the tagger reads every token's state."""
        own = {"target_layers": list(self.layers)} if self.layers else {}
        return self._stored | own | ({"token_layers": []} if self.has("parallel") else {})

    def load(self, name: str, ids: Container[str] | None = None) -> Encoded:
        """A set's uses, or those with these ids."""
        if name == "originals" and self.has("parallel"):
            words = self.load("parallel")
            return words.only([n for n, use in enumerate(words.uses) if use.language == "en"])
        stored, (uses, states) = self._stored["target_layers"], STORED[self.encoder][name]
        if not set(layers := self.layers or stored) <= set(stored):
            raise PolysemError(
                f"a head's layers must be among {self.encoder}.target_layers, {stored}"
            )
        places = [stored.index(layer) for layer in layers]
        found = stored_uses(uses.resolve())
        rows = np.flatnonzero([ids is None or use.id in ids for use in found])
        inputs = head_inputs(States.load(states), self.context, places, rows)
        return Encoded([found[row] for row in rows], inputs)
