"""Gloss vectors, encoded when first needed and kept in the cache."""

import sqlite3
import zlib
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager

import numpy as np
import torch
from torch import Tensor

from polysem.core.errors import PolysemError
from polysem.core.keys import content_key
from polysem.core.locations import cache_dir
from polysem.core.progress import progress
from polysem.core.use import Use
from polysem.dictionaries.wordnet import WordNet
from polysem.encoder.model import Encoder
from polysem.senses.candidates import Glosses
from polysem.senses.head import SenseHead
from polysem.senses.models import Model
from polysem.senses.neighbours import NeighbourParams, neighbour_vectors

BATCH = 512


class GlossCache:
    """`head` is the model's. Rows are keyed by content, for any WordNet."""

    def __init__(self, model: Model, head: SenseHead, wordnet: WordNet) -> None:
        self._head, self._wordnet = head, wordnet
        self._near = NeighbourParams(**model.settings("calibration.json").get("neighbours", {}))
        key = content_key(sorted(model.path("wsd/best").iterdir()), self._near)
        self._path = cache_dir() / "glosses" / f"{key}.sqlite"

    def vectors(self, synsets: Sequence[str], encoder: Encoder) -> Tensor:
        uses = {name: self._wordnet.gloss_use(name) for name in dict.fromkeys(synsets)}
        with self._database() as database:
            query = "SELECT vector, checksum FROM vectors WHERE text = ?"
            rows = {n: database.execute(query, [self._text(u)]).fetchone() for n, u in uses.items()}
        found = {name: row[0] for name, row in rows.items() if row and _is_sound(*row)}
        missing = [use for name, use in uses.items() if name not in found]
        for start in progress("glosses", range(0, len(missing), BATCH), unit="batch", leave=False):
            batch = missing[start : start + BATCH]
            neighbours = neighbour_vectors(
                [u.id for u in batch], self._wordnet, encoder, self._near
            )
            found |= self.add(Glosses(batch, encoder.encode(batch), self._wordnet, neighbours))
        return torch.from_numpy(np.stack([np.frombuffer(found[n], np.float32) for n in synsets]))

    @torch.no_grad()
    def add(self, glosses: Glosses) -> dict[str, bytes]:
        """Keep the vectors of glosses that are encoded already."""
        batches = np.array_split(np.arange(len(glosses.row)), len(glosses.row) // (BATCH + 1) + 1)
        vectors = torch.cat([glosses.vectors(self._head, rows) for rows in batches]).numpy()
        added = {name: vectors[row].tobytes() for name, row in glosses.row.items()}
        values = [
            (self._text(self._wordnet.gloss_use(name)), vector, zlib.crc32(vector))
            for name, vector in added.items()
        ]
        with self._database() as database:
            database.executemany("INSERT OR REPLACE INTO vectors VALUES (?, ?, ?)", values)
        return added

    def _text(self, use: Use) -> str:
        synset = self._wordnet.synset(use.id)
        return f"{synset.lexicographer_file} {use.text} {synset.pointers}"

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
