"""Warnings about the files that are read, which a run that is spared the reading gives again."""

import warnings
from collections.abc import Iterator
from contextvars import ContextVar, copy_context
from typing import TypeVar

from polysem.core.errors import PolysemWarning

Item = TypeVar("Item")

_noted: ContextVar[list[str]] = ContextVar("noted")  # `catch_warnings` would hear other threads


def warn(message: str) -> None:
    _noted.get([]).append(message)
    warnings.warn(message, PolysemWarning, stacklevel=2)


def noting(items: Iterator[Item], messages: list[str]) -> Iterator[Item]:
    """The items. What their reader warns of is added to `messages`."""
    (context := copy_context()).run(_noted.set, messages)
    while (item := context.run(next, items, None)) is not None:
        yield item
