"""Arrays of vectors, a row each."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

Vectors = NDArray[np.float32]


def unit(vectors: NDArray[Any]) -> Vectors:
    lengths = np.linalg.norm(vectors, axis=-1, keepdims=True)
    return (vectors / lengths.clip(min=1e-9)).astype(np.float32)


def mean_direction(vectors: Sequence[Vectors]) -> Vectors:
    """For each row, the unit mean of several arrays of unit vectors."""
    return vectors[0] if len(vectors) == 1 else unit(np.sum(vectors, 0))
