"""Where a command may write. An output never replaces what the user could lose by it."""

import os
import re
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path

from polysem.core.errors import PolysemError

INVENTORY_KIND = "polysem inventory"
_INVENTORY = re.compile(rf'"kind"\s*:\s*"{INVENTORY_KIND}"'.encode())


def check_place(
    path: Path | None,
    suffixes: Sequence[str],
    inputs: Iterable[Path | None],
    loss: Callable[[Path], str | None] = lambda _: "what it holds",
) -> None:
    """Refuse before the work what could not be written after it, or should not.

    `path` may be an input, a file under an input folder or an inventory only if `loss` is None for
    that input. Otherwise `loss` says what would not survive.
    """
    if path is None:
        return
    _check_writable(path)
    if path.exists():
        given = [source for source in inputs if source and source.exists()]
        held = [(s, "an input") for s in given if not s.is_dir() and s.samefile(path)]
        held += [(s, f"in the input folder {s}") for s in given if s.is_dir() and _holds(s, path)]
        for source, role in held or [(path, "an inventory")] * _is_inventory(path):
            if lost := loss(source):
                raise PolysemError(f"{path} is {role}, and {lost} would be lost: name another file")
    if suffixes and path.suffix.lower() not in suffixes:
        raise PolysemError(
            f"cannot tell a format from {path.name}: end it in {', '.join(suffixes)}"
        )


def _check_writable(path: Path) -> None:
    if path.is_dir():
        raise PolysemError(f"{path} is a folder: name a file to write")
    if path.exists() and not path.is_file():
        raise PolysemError(f"{path} is no ordinary file: leave out -o to write to standard output")
    home = next(folder for folder in path.absolute().parents if folder.exists())
    if not home.is_dir():
        raise PolysemError(f"cannot write {path}: {home} is a file")
    for place in (home, path):
        if place.exists() and not os.access(place, os.W_OK):
            raise PolysemError(f"cannot write {path}: {place} is read-only")


def _holds(folder: Path, path: Path) -> bool:
    return any(file.is_file() and file.samefile(path) for file in folder.rglob("*"))


def _is_inventory(path: Path) -> bool:
    with path.open("rb") as file:
        return bool(_INVENTORY.search(file.read(200).replace(b"\0", b"")))
