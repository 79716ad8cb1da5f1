"""A long pass over a stream, which a later run takes up where the last one had saved."""

import sys
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from itertools import islice
from pathlib import Path

from polysem.core import cache

SAVE_SECONDS = 45
SAVE_SHARE = 0.03  # of the time at most: a fine-tuned encoder's checkpoint has gigabytes


class Pace:
    """Says when to save next."""

    def __init__(self) -> None:
        self._next = time.monotonic() + SAVE_SECONDS

    @property
    def is_due(self) -> bool:
        return time.monotonic() > self._next

    @contextmanager
    def saving(self) -> Iterator[None]:
        start = time.monotonic()
        yield
        self._next = start + max(SAVE_SECONDS, (time.monotonic() - start) / SAVE_SHARE)


def rest_of(books: Iterable[str], done: int) -> Iterator[str]:
    """A packed stream cannot be entered in the middle, but reading is a small part of a pass."""
    if done:
        print(f"going on after the first {done:,} books", file=sys.stderr)
    return islice(books, done, None)


@contextmanager
def unfinished(name: str) -> Iterator[Path]:
    """A file in the cache for a pass's state. It goes once the block has succeeded."""
    with cache.locked(path := cache.entry("passes", name, "")):  # another experiment may be at it
        yield path
        cache.discard(path)
