"""Vectors of texts, kept in the cache with a checksum: a damaged one counts as missing."""

import sqlite3
import zlib
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import closing, contextmanager

import numpy as np

from polysem.core.errors import PolysemError
from polysem.core.locations import cache_dir
from polysem.core.progress import progress
from polysem.senses.projection import Vectors

BATCH = 512


class VectorCache:
    """`key` stands for all that shapes a vector beside its text."""

    def __init__(self, key: str) -> None:
        self._path = cache_dir() / "glosses" / f"{key}.sqlite"

    def filled(self, texts: Sequence[str], compute: Callable[[list[int]], Vectors]) -> Vectors:
        """A row for each text. `compute` makes those that are missing, from their places."""
        found = self.get(places := {text: place for place, text in enumerate(texts)})
        missing = [text for text in places if text not in found]
        for start in progress("definitions", range(0, len(missing), BATCH), leave=False):
            names = missing[start : start + BATCH]
            self.put(fresh := dict(zip(names, compute([places[n] for n in names]), strict=True)))
            found |= fresh
        return np.stack([found[text] for text in texts])

    def get(self, texts: Iterable[str]) -> dict[str, Vectors]:
        with self._database() as database:
            query = "SELECT vector, checksum FROM vectors WHERE text = ?"
            rows = {text: database.execute(query, [text]).fetchone() for text in texts}
        sound = {text: row[0] for text, row in rows.items() if row and _is_sound(*row)}
        return {text: np.frombuffer(vector, np.float32) for text, vector in sound.items()}

    def put(self, vectors: Mapping[str, Vectors]) -> None:
        values = [(text, own.tobytes(), zlib.crc32(own.tobytes())) for text, own in vectors.items()]
        with self._database() as database:
            database.executemany("INSERT OR REPLACE INTO vectors VALUES (?, ?, ?)", values)

    @contextmanager
    def _database(self) -> Iterator[sqlite3.Connection]:
        self._path.parent.mkdir(parents=True, exist_ok=True)
        try:
            with closing(sqlite3.connect(self._path, timeout=60)) as database, database:
                database.execute(
                    "CREATE TABLE IF NOT EXISTS vectors (text PRIMARY KEY, vector, checksum)"
                )
                yield database
        except sqlite3.Error as error:
            raise PolysemError(
                f"the gloss cache failed ({error}): check for a full disk, or delete {self._path}"
            ) from None


def _is_sound(vector: object, checksum: object) -> bool:
    return isinstance(vector, bytes) and zlib.crc32(vector) == checksum
