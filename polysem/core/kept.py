"""Costly arrays in the cache, with a checksum: a damaged file counts as missing."""

import json
import os
import zlib
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from safetensors import SafetensorError, safe_open
from safetensors.numpy import save

from polysem.core.files import whole

Arrays = dict[str, NDArray[Any]]


def keep(path: Path, arrays: Arrays, notes: Mapping[str, str] | None = None) -> None:
    notes = dict(notes or {})
    with whole(path) as partial:
        partial.write_bytes(save(arrays, notes | {"checksum": _checksum(arrays, notes)}))


def recall(path: Path) -> tuple[Arrays, dict[str, str]] | None:
    """A file without a checksum is taken on trust."""
    try:
        with safe_open(path, "np") as file:
            names, notes = file.keys(), file.metadata() or {}
            arrays = {name: file.get_tensor(name) for name in names}
    except (OSError, TypeError, SafetensorError):
        return None
    if notes.pop("checksum", None) not in (None, _checksum(arrays, notes)):
        return None
    with suppress(OSError):  # a cache may be read-only
        os.utime(path)  # for `polysem cache prune --unused-days`
    return arrays, notes


def _checksum(arrays: Arrays, notes: dict[str, str]) -> str:
    sums = {
        name: [array.dtype.str, array.shape, zlib.crc32(np.ascontiguousarray(array).data)]
        for name, array in arrays.items()
    }
    return str(zlib.crc32(json.dumps([sums, notes], sort_keys=True).encode()))
