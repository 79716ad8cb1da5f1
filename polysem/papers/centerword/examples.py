"""Training contexts as pieces in a temporary file. Memory holds a few numbers for each."""

import tempfile
from collections.abc import Iterator
from itertools import chain
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow.parquet as pq
from numpy.typing import NDArray
from sentencepiece import SentencePieceProcessor

from polysem.core.progress import progress

Rows = NDArray[np.int64]
READ_ROWS = 20_000


def read_parts(path: Path, columns: list[str]) -> Iterator[dict[str, list[Any]]]:
    with pq.ParquetFile(path, pre_buffer=False) as file:
        for part in file.iter_batches(READ_ROWS, columns=columns, use_threads=False):
            yield part.to_pydict()


def read_targets(path: Path) -> list[str]:
    return sorted({word for part in read_parts(path, ["word"]) for word in part["word"]})


class Examples:
    """Rows count the file's contexts. `limit` keeps only so many for training."""

    def __init__(
        self,
        path: Path,
        pieces: SentencePieceProcessor,
        targets: list[str],
        limit: int | None = None,
    ) -> None:
        self.path = path
        size, number = pq.read_metadata(path).num_rows, {w: n for n, w in enumerate(targets)}
        self.lengths, self.words = np.zeros(size, np.int32), np.zeros(size, np.int32)
        is_dev, done = np.zeros(size, bool), 0
        # Beside the contexts, since a system's temporary folder may be held in memory.
        self._file = tempfile.TemporaryFile(dir=path.parent)  # noqa: SIM115
        with progress("split into pieces", total=size, unit="context", leave=False) as bar:
            for part in read_parts(path, ["word", "context", "dev"]):
                rows = pieces.encode(part["context"])
                self._file.write(np.fromiter(chain.from_iterable(rows), np.int32).data)
                span = slice(done, done := done + len(rows))
                self.lengths[span], is_dev[span] = list(map(len, rows)), part["dev"]
                self.words[span] = [number[word] for word in part["word"]]
                bar.update(len(rows))
        self._starts = np.cumsum(self.lengths, dtype=np.int64) - self.lengths
        self.train, self.dev = np.flatnonzero(~is_dev)[:limit], np.flatnonzero(is_dev)

    def pieces(self, row: int) -> list[int]:
        self._file.seek(4 * self._starts[row])
        return np.frombuffer(self._file.read(4 * self.lengths[row]), np.int32).tolist()

    def commonest_accuracy(self) -> float:
        """Dev accuracy, in percent, of always guessing the commonest training target."""
        commonest = np.bincount(self.words[self.train]).argmax()
        return 100 * float((self.words[self.dev] == commonest).mean())
