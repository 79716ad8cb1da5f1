"""Importing this lets dictionaries be pickled: by name, or by their senses if they have no name."""

import copyreg
from functools import lru_cache
from pathlib import Path
from typing import Any

from polysem.dictionaries.dictionary import Dictionary
from polysem.dictionaries.sense import Sense
from polysem.dictionaries.several import Dictionaries

__all__ = ["Dictionaries", "Dictionary"]

MOST_UNPICKLED = 16  # that a process keeps for the next task


def _name_of(path: str | Path) -> str:
    """A lexicon's name, or a path that holds in any working folder."""
    full = Path(path).expanduser()
    return str(full.resolve() if full.exists() else path)


def _reduced(dictionary: Dictionary) -> tuple[Any, ...]:
    if isinstance(dictionary, Dictionaries):
        sources, merge = dictionary._sources, dictionary.merges  # noqa: SLF001
        parts = [part if isinstance(part, Dictionary) else _name_of(part) for part in sources]
        return type(dictionary), (parts, merge)
    source = _name_of(dictionary.paths[0]) if dictionary.paths else tuple(dictionary)
    return _unpickled, (source, dictionary.fingerprint)


@lru_cache(MOST_UNPICKLED)
def _unpickled(source: str | tuple[Sense, ...], fingerprint: str) -> Dictionary:
    """Once in a process, unless the content has changed."""
    dictionary = Dictionary(source)
    if not dictionary.paths:  # the same senses, now with their numbers
        dictionary.fingerprint = fingerprint
    return dictionary


for kind in (Dictionary, Dictionaries, *Dictionaries.__subclasses__()):
    copyreg.pickle(kind, _reduced)
