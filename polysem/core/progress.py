"""Progress bars with the time left, on standard error, and a way to follow them from a program."""

import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any, TypeVar

from tqdm import tqdm

from polysem.core.processes import is_first

Item = TypeVar("Item")
Watcher = Callable[[str, int, int | None], None]  # takes a label, the steps done, and their total

_watcher: ContextVar[Watcher | None] = ContextVar("watcher", default=None)


def progress(label: str, items: Iterable[Any] | None = None, **options: Any) -> "tqdm[Any]":
    """A bar that stays hidden for short work and is sparing when it goes to a log file."""
    interval = 0.2 if sys.stderr.isatty() else 15
    options["disable"] = not is_first() or _watcher.get() is not None
    return tqdm(
        items, desc=label, delay=1, mininterval=interval, maxinterval=60, smoothing=0.05, **options
    )


@contextmanager
def watched(watcher: Watcher) -> Iterator[None]:
    """It hears of this thread's `steps` in place of the bars, and stops the work by raising."""
    token = _watcher.set(watcher)
    try:
        yield
    finally:
        _watcher.reset(token)


def steps(label: str, items: Iterable[Item], total: int | None = None) -> Iterator[Item]:
    for done, item in enumerate(items):
        if watcher := _watcher.get():
            watcher(label, done, total)
        yield item
