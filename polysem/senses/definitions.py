"""The definitions' side of the space. WordNet's vectors are stored, and any other is encoded."""

import hashlib
from collections.abc import Iterable, Sequence
from functools import cached_property
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from safetensors import SafetensorError
from safetensors.numpy import load_file, save

from polysem.core.errors import PolysemError
from polysem.core.files import whole
from polysem.core.keys import content_key
from polysem.core.progress import progress
from polysem.core.use import Use
from polysem.senses.projection import Vectors, unit
from polysem.senses.target_encoder import TargetEncoder
from polysem.senses.vector_cache import VectorCache

BATCH = 512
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
                f"{folder} holds no whole model: run `dvc repro` ({error})"
            ) from None

    @cached_property
    def head(self) -> TargetEncoder:
        return TargetEncoder(self._folder)

    def vectors(self, definitions: Sequence[Use]) -> Vectors:
        """Unit vectors for uses such as `definition_use` makes."""
        stored, keys = self._table["keys"], _keys(use.text for use in definitions)
        rows = stored.searchsorted(keys).clip(max=len(stored) - 1)
        vectors = unit(self._table["vectors"][rows].astype(np.float32))
        if new := np.flatnonzero(stored[rows] != keys).tolist():
            vectors[new] = self._encoded([definitions[n] for n in new])
        return vectors

    def _encoded(self, definitions: Sequence[Use]) -> Vectors:
        cache = VectorCache(content_key(self.head.setting, self._folder / "weights.safetensors"))
        uses = {f"{use.end} {use.text}": use for use in definitions}
        found = cache.get(uses)
        missing = [name for name in uses if name not in found]
        for start in progress("definitions", range(0, len(missing), BATCH), leave=False):
            names = missing[start : start + BATCH]
            fresh = dict(zip(names, self.head.senses([uses[n] for n in names]), strict=True))
            cache.put(fresh)
            found |= fresh
        return np.stack([found[f"{use.end} {use.text}"] for use in definitions])


def _keys(texts: Iterable[str]) -> NDArray[np.int64]:
    digests = (hashlib.blake2b(text.encode(), digest_size=8).digest() for text in texts)
    return np.frombuffer(b"".join(digests), "<i8")
