"""Text as an array of code points, so that millions of words need no string each."""

import numpy as np
from numpy.typing import NDArray

Codes = NDArray[np.uint32]
Places = NDArray[np.intp]

CODEC = "utf-32-le", "surrogatepass"
ALL_CODES = 0x110000


def codes_of(text: str) -> Codes:
    return np.frombuffer(text.encode(*CODEC), np.uint32)


def text_of(codes: Codes) -> str:
    return str(codes.data, *CODEC)


def runs(marked: NDArray[np.bool_]) -> tuple[Places, Places]:
    """Where each run of marked places starts, and where it ends."""
    edges = np.flatnonzero(np.diff(marked, prepend=False, append=False))
    return edges[0::2].copy(), edges[1::2].copy()


def numbered(letters: Codes, lengths: Places) -> tuple[list[bytes], NDArray[np.int32]]:
    """For words that stand in a row with no gaps: the distinct ones in `CODEC`, and each word's
    place among those.
    """
    import pyarrow as pa  # which a single sentence has no need of

    offsets = 4 * np.concatenate([[0], lengths.cumsum()], dtype=np.int64)
    buffers = [None, pa.py_buffer(offsets), pa.py_buffer(letters)]
    words = pa.Array.from_buffers(pa.large_binary(), len(lengths), buffers).dictionary_encode()
    return words.dictionary.to_pylist(), np.asarray(np.from_dlpack(words.indices), np.int32)
