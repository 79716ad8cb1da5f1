"""Navec's product-quantised word vectors."""

import hashlib
import re
import tarfile
from pathlib import Path

import numpy as np
from navec import Navec
from numpy.typing import NDArray

from polysem.core.errors import PolysemError


def read_navec(path: Path, dtype: type = np.float16) -> tuple[list[str], NDArray[np.floating]]:
    """`path` is a Navec archive, or a folder that holds one."""
    try:
        navec = Navec.load(min(path.glob("*.tar")) if path.is_dir() else path)
    except (tarfile.TarError, KeyError, ValueError, EOFError) as error:
        raise PolysemError(f"{path} is not a whole Navec archive: {error}") from None
    parts = navec.pq.codes.astype(dtype)[np.arange(navec.pq.qdim), navec.pq.indexes]
    return list(navec.vocab.words), parts.reshape(len(parts), -1)


def table_sha256(path: Path) -> str:
    """A checksum of the Cyrillic words and their vectors, the same however they were packed."""
    words, vectors = read_navec(path, np.float32)
    digest, cyrillic = hashlib.sha256(), re.compile("[а-яё]+(-[а-яё]+)*")
    for word, row in sorted((w, row) for row, w in enumerate(words) if cyrillic.fullmatch(w)):
        digest.update(word.encode() + vectors[row].tobytes())
    return digest.hexdigest()
