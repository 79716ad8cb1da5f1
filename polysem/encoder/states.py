"""Encoder states of a list of uses, in memory or memory-mapped from a folder."""

from dataclasses import dataclass, fields
from functools import cached_property
from pathlib import Path
from typing import Self

import numpy as np
from numpy.typing import NDArray

from polysem.core.errors import PolysemError
from polysem.core.files import read_json

FORMAT = 1


@dataclass(frozen=True)
class States:
    """Uses of one text share a passage. States are fp16, and the first axis of each is noted."""

    tokens: NDArray[np.float16]  # [token, width]: the mean of `encoder.token_layers`
    targets: NDArray[np.float16]  # [use, layer, width]: the mean of the target's pieces
    means: NDArray[np.float16]  # [passage, layer, width]: the mean of all pieces
    lengths: NDArray[np.int64]  # [passage]: its number of tokens
    passage: NDArray[np.int64]  # [use]
    position: NDArray[np.int64]  # [use]: the target's first piece within its passage
    static: NDArray[np.float16]  # [word, width]: input embeddings of the distinct first pieces
    word: NDArray[np.int64]  # [use]: a row of `static`

    @cached_property
    def starts(self) -> NDArray[np.int64]:
        """Each passage's first row of `tokens`."""
        return np.cumsum(self.lengths) - self.lengths

    @classmethod
    def load(cls, folder: Path) -> Self:
        if (found := read_json(folder / "states.json")["format"]) != FORMAT:
            raise PolysemError(
                f"{folder} has states of format {found}; this version reads {FORMAT}"
            )
        return cls(*(np.load(folder / f"{f.name}.npy", mmap_mode="r") for f in fields(cls)))
