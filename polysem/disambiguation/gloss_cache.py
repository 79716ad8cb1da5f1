"""Gloss vectors, encoded when first needed and kept in the cache."""

import sqlite3
import zlib
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager

import numpy as np
import torch
from torch import Tensor

from polysem.disambiguation.candidates import Glosses
from polysem.disambiguation.neighbours import NEIGHBOURS, neighbour_vectors
from polysem.encoder.model import Encoder
from polysem.encoder.states import States
from polysem.errors import PolysemError
from polysem.formats.wordnet import WordNet
from polysem.heads.base import SenseHead
from polysem.locations import cache_dir
from polysem.progress import progress
from polysem.use import Use

BATCH = 512


class GlossCache:
    """`key` stands for the head and its encoder. Rows are keyed by content, for any WordNet."""

    def __init__(self, key: str, head: SenseHead, encoder: Encoder, wordnet: WordNet) -> None:
        self._path = cache_dir() / "glosses" / f"{key}.sqlite"
        self._head, self._encoder, self._wordnet = head, encoder, wordnet

    def vectors(self, synsets: Sequence[str]) -> Tensor:
        uses = {name: self._wordnet.gloss_use(name) for name in dict.fromkeys(synsets)}
        with self._database() as database:
            query = "SELECT vector, checksum FROM vectors WHERE text = ?"
            rows = {n: database.execute(query, [self._text(u)]).fetchone() for n, u in uses.items()}
        found = {name: row[0] for name, row in rows.items() if row and _is_sound(*row)}
        missing = [use for name, use in uses.items() if name not in found]
        for start in progress("glosses", range(0, len(missing), BATCH), unit="batch", leave=False):
            batch = missing[start : start + BATCH]
            found |= self.add(batch, self._encoder.encode(batch))
        return torch.from_numpy(np.stack([np.frombuffer(found[n], np.float32) for n in synsets]))

    @torch.no_grad()
    def add(self, uses: Sequence[Use], states: States) -> dict[str, bytes]:
        """Keep the vectors of glosses that are encoded already."""
        neighbours = neighbour_vectors([use.id for use in uses], self._wordnet, self._encoder)
        glosses = Glosses(uses, states, self._wordnet, neighbours)
        batches = np.array_split(np.arange(len(uses)), len(uses) // (BATCH + 1) + 1)
        vectors = torch.cat([glosses.vectors(self._head, rows) for rows in batches]).numpy()
        added = {use.id: vector.tobytes() for use, vector in zip(uses, vectors, strict=True)}
        with self._database() as database:
            values = [(self._text(u), added[u.id], zlib.crc32(added[u.id])) for u in uses]
            database.executemany("INSERT OR REPLACE INTO vectors VALUES (?, ?, ?)", values)
        return added

    def _text(self, use: Use) -> str:
        synset = self._wordnet.synset(use.id)
        return f"{synset.lexicographer_file} {use.text} {synset.pointers[:NEIGHBOURS]}"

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
