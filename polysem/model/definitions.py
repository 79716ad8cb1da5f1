"""The definitions' side of the space. WordNet's vectors are stored, and any other is encoded."""

import hashlib
from collections.abc import Iterable, Sequence
from functools import cached_property
from pathlib import Path

import numpy as np
import torch
from numpy.typing import NDArray
from safetensors import SafetensorError
from safetensors.numpy import load_file, save
from torch import Tensor

from polysem.core.cache import cached_rows
from polysem.core.errors import PolysemError
from polysem.core.files import whole
from polysem.core.use import Use
from polysem.core.vectors import Vectors, unit
from polysem.model.head import Head

TABLE = "wordnet.safetensors"


def save_table(folder: Path, texts: Iterable[str], vectors: Vectors) -> None:
    """A byte for each number. Only directions count, so no scale is kept."""
    keys, rows = np.unique(_keys(texts), return_index=True)
    steps = np.abs(vectors[rows]).max(1, keepdims=True) / 127
    with whole(folder / TABLE) as partial:
        whole_numbers = (vectors[rows] / steps).round().astype(np.int8)
        partial.write_bytes(save({"keys": keys, "vectors": whole_numbers}))


class Definitions:
    """A stored vector is found by its text, so another WordNet shares those that it can."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        try:
            self._table = load_file(folder / TABLE)
        except (OSError, SafetensorError) as error:
            raise PolysemError(
                f"{folder} holds no whole model: run its pipeline again ({error})"
            ) from None
        self.width = self._table["vectors"].shape[1]

    @cached_property
    def head(self) -> Head:
        return Head(self._folder)

    def vectors(self, definitions: Sequence[Use]) -> Vectors:
        """Unit vectors for uses such as `definition_use` makes."""
        rows, is_stored = self._rows(definitions)
        vectors = unit(self._table["vectors"][rows].astype(np.float32))
        if new := np.flatnonzero(~is_stored).tolist():
            vectors[new] = self.head.projection.project(self._inputs([definitions[n] for n in new]))
        return vectors

    def are_stored(self, definitions: Sequence[Use]) -> bool:
        return bool(self._rows(definitions)[1].all())

    def topics(self, definitions: Sequence[Use]) -> Vectors:
        return topics_of(self._inputs(definitions))

    def _rows(self, definitions: Sequence[Use]) -> tuple[NDArray[np.intp], NDArray[np.bool_]]:
        stored, keys = self._table["keys"], _keys(use.text for use in definitions)
        rows = stored.searchsorted(keys).clip(max=len(stored) - 1)
        return rows, stored[rows] == keys

    def _inputs(self, definitions: Sequence[Use]) -> Tensor:
        """Like lengths are encoded together, which makes larger batches."""
        uses = sorted(set(definitions), key=lambda use: (len(use.text), use.text, use.end))
        inputs = cached_rows(
            "glosses",
            self.head.setting,
            [f"{use.end} {use.text}" for use in uses],
            lambda rows: self.head.inputs([uses[n] for n in rows]).float().numpy(),
        )
        row = {use: n for n, use in enumerate(uses)}
        return torch.from_numpy(inputs[[row[use] for use in definitions]])


def topics_of(inputs: Tensor, with_target: bool = False) -> Vectors:
    """What a text is about, by the definitions' encoder alone: its mean state, of unit length.

    A head sees the word and little else, so this tells homonyms apart where that does not.
    """
    target, mean = map(unit, np.hsplit(inputs.float().numpy(), 2))
    return unit(target + mean) if with_target else mean


def _keys(texts: Iterable[str]) -> NDArray[np.int64]:
    digests = (
        hashlib.blake2b(text.encode(errors="replace"), digest_size=8).digest() for text in texts
    )
    return np.frombuffer(b"".join(digests), "<i8")
