"""Finished batches of a bulk job, kept in the cache so that the same command resumes."""

import json
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import Any, TypeVar

from filelock import FileLock

from polysem.files import content_key

Batch = TypeVar("Batch")
Rows = list[dict[str, Any]]


def resumed(path: Path, batches: Iterable[Batch], work: Callable[[Batch], Rows]) -> Iterator[Rows]:
    """Yield `work(batch)` for each batch: from the journal, as far as it has the same ones."""
    path.parent.mkdir(parents=True, exist_ok=True)
    path.touch()
    with FileLock(path.with_suffix(".lock")), path.open("r+b") as journal:
        for batch in batches:
            key, place, line = content_key(repr(batch)).encode(), journal.tell(), journal.readline()
            if line.startswith(key) and line.endswith(b"\n"):
                yield json.loads(line[len(key) :])
                continue
            rows = work(batch)
            journal.truncate(journal.seek(place))
            journal.write(key + json.dumps(rows, default=str).encode() + b"\n")
            journal.flush()
            yield rows
