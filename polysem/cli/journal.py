"""Finished batches of a bulk job, kept in the cache so that the same command resumes."""

import json
import zlib
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import Any, TypeVar

from filelock import FileLock

from polysem.core.keys import content_key

Batch = TypeVar("Batch")
Rows = list[dict[str, Any]]


def resumed(path: Path, batches: Iterable[Batch], work: Callable[[Batch], Rows]) -> Iterator[Rows]:
    """Yield `work(batch)` for each batch: from the journal, as far as it has the same ones."""
    path.parent.mkdir(parents=True, exist_ok=True)
    path.touch()
    with FileLock(path.with_suffix(".lock")), path.open("r+b") as journal:
        for batch in batches:
            place, (key, _, stored) = journal.tell(), journal.readline().partition(b" ")
            if key == _key(batch, stored):
                yield json.loads(stored)
                continue
            rows = work(batch)
            stored = json.dumps(rows, default=str).encode() + b"\n"
            journal.truncate(journal.seek(place))
            journal.write(_key(batch, stored) + b" " + stored)
            journal.flush()
            yield rows


def _key(batch: object, stored: bytes) -> bytes:
    """It covers the answers too, so a damaged line is redone."""
    return content_key(repr(batch), zlib.crc32(stored)).encode()
