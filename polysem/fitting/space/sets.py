"""An encoder's sets of uses with their stored states, and what a head takes from them."""

from collections.abc import Container, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple, Self

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor

from polysem.core.errors import PolysemError
from polysem.core.files import read_json
from polysem.core.use import Use
from polysem.datasets.uses import read_uses, write_uses
from polysem.encoder.states import States
from polysem.heads.projection import Projection, head_inputs

_read_once = cache(read_uses)


def encoder_data(encoder: str) -> Path:
    """It holds `uses/SET.parquet` and `states/SET`."""
    return Path("data/encoders", encoder)


def write_sets(folder: Path, sets: Mapping[str, Sequence[Use]]) -> None:
    for name, uses in sets.items():
        write_uses(folder / f"uses/{name}.parquet", uses)


class Encoded(NamedTuple):
    uses: list[Use]
    inputs: Tensor

    def only(self, rows: Sequence[int]) -> "Encoded":
        return Encoded([self.uses[row] for row in rows], self.inputs[list(rows)])

    @staticmethod
    def joined(sets: Sequence["Encoded"]) -> "Encoded":
        uses = [use for encoded in sets for use in encoded.uses]
        return Encoded(uses, torch.cat([encoded.inputs for encoded in sets]))


@dataclass(frozen=True)
class StoredSets:
    """As a head reads them: these `layers`, or else all that are stored."""

    folder: Path
    layers: Sequence[int] | None = None
    context: bool = False

    @classmethod
    def of(cls, folder: Path, head: Projection) -> Self:
        return cls(folder, head.config["encoder"]["target_layers"], head.context)

    def has(self, name: str) -> bool:
        return (self.folder / f"uses/{name}.parquet").exists()

    def uses(self, name: str) -> list[Use]:
        return _read_once((self.folder / f"uses/{name}.parquet").resolve())

    def states(self, name: str) -> States:
        return States.load(self.folder / "states" / name)

    def targets(self, inputs: Tensor) -> NDArray[np.float16]:
        """The inputs without their passages' part."""
        return inputs[:, : inputs.shape[1] // (1 + self.context)].numpy()

    def params(self) -> dict[str, Any]:
        """Of the encoder, as a command loads it."""
        first = min(self.folder.glob("states/*/states.json")).parent.name
        return self._params(first) | ({"target_layers": list(self.layers)} if self.layers else {})

    def _params(self, name: str) -> dict[str, Any]:
        return dict(read_json(self.folder / f"states/{name}/states.json")["encoder"])

    def load(self, name: str, ids: Container[str] | None = None) -> Encoded:
        """A set's uses, or those with these ids."""
        if name == "originals" and self.has("parallel"):
            words = self.load("parallel")
            return words.only([n for n, use in enumerate(words.uses) if use.language == "en"])
        stored = self._params(name)["target_layers"]
        if not set(layers := self.layers or stored) <= set(stored):
            raise PolysemError(
                f"a head's layers must be among {self.folder.name}'s target_layers, {stored}"
            )
        places, uses = [stored.index(layer) for layer in layers], self.uses(name)
        rows = np.flatnonzero([ids is None or use.id in ids for use in uses])
        inputs = head_inputs(self.states(name), self.context, places, rows)
        return Encoded([uses[row] for row in rows], inputs)


# WordNet's `definitions` and the `suite_definitions`; for their topics, the suite's uses,
# and RUSSE's `train` and `test`
DEFINITIONS = StoredSets(Path("data/definitions"), context=True)
