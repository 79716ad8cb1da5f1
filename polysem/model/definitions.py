"""The definitions' side of the space. WordNet's vectors are stored, and any other is encoded."""

import hashlib
from collections.abc import Callable, Iterable, Sequence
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
HALF_BYTE_STEP = 1 / 3  # of a vector's deviation: the best for 16 levels of a Gaussian


def save_table(folder: Path, texts: Iterable[str], vectors: Vectors, bits: int = 8) -> None:
    """With 8 or 4 bits for each number. Only directions count, so no scale is kept."""
    keys, rows = np.unique(_keys(texts), return_index=True)
    vectors = vectors[rows]
    if bits == 8:
        steps = np.abs(vectors).max(1, keepdims=True) / 127
        stored = {"vectors": (vectors / steps).round().astype(np.int8)}
    else:
        steps = HALF_BYTE_STEP * vectors.std(1, keepdims=True)
        high, low = np.hsplit((vectors / steps + 7.5).round().clip(0, 15).astype(np.uint8), 2)
        stored = {"pairs": 16 * high + low}
    with whole(folder / TABLE) as partial:
        partial.write_bytes(save({"keys": keys, **stored}))


class VectorTable:
    """A stored vector is found by its text, so another WordNet shares those that it can."""

    def __init__(self, folder: Path) -> None:
        try:
            self._stored = load_file(folder / TABLE)
        except (OSError, SafetensorError) as error:
            raise PolysemError(
                f"{folder} holds no whole model: run its pipeline again ({error})"
            ) from None

    def rows(self, definitions: Sequence[Use]) -> tuple[NDArray[np.intp], NDArray[np.bool_]]:
        """With whether each is stored."""
        stored, keys = self._stored["keys"], _keys(use.text for use in definitions)
        rows = stored.searchsorted(keys).clip(max=len(stored) - 1)
        return rows, stored[rows] == keys

    def vectors(
        self, definitions: Sequence[Use], encoded: Callable[[Sequence[Use]], Vectors]
    ) -> Vectors:
        """Unit vectors. Those that are not stored are `encoded`."""
        rows, is_stored = self.rows(definitions)
        if "pairs" in self._stored:
            vectors = unit(np.hstack(np.divmod(self._stored["pairs"][rows], 16)) - np.float32(7.5))
        else:
            vectors = unit(self._stored["vectors"][rows].astype(np.float32))
        if new := np.flatnonzero(~is_stored).tolist():
            vectors[new] = encoded([definitions[n] for n in new])
        return vectors


class Definitions:
    """It takes uses such as `definition_use` makes."""

    def __init__(self, head: Head) -> None:
        self.head, self.table, self.width = head, VectorTable(head.folder), head.projection.width

    def vectors(self, definitions: Sequence[Use]) -> Vectors:
        project = self.head.projection.project
        return self.table.vectors(definitions, lambda new: project(self.inputs(new)))

    def inputs(self, definitions: Sequence[Use]) -> Tensor:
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


def _keys(texts: Iterable[str]) -> NDArray[np.int64]:
    digests = (
        hashlib.blake2b(text.encode(errors="replace"), digest_size=8).digest() for text in texts
    )
    return np.frombuffer(b"".join(digests), "<i8")
