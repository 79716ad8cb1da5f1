"""Files that are written whole or not at all."""

import errno
import hashlib
import json
import os
import shutil
import stat
import uuid
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import Any

from filelock import FileLock

from polysem.core.errors import PolysemError

NO_ROOM = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)


@contextmanager
def whole(path: Path, destination: Callable[[Path], Path] | None = None) -> Iterator[Path]:
    """Yield a temporary name that becomes `path`, or its `destination`, if the block succeeds.

    A file keeps its permissions, and a symbolic link is written through.
    """
    path.parent.mkdir(parents=True, exist_ok=True)
    try:
        with scratch(path.resolve().parent) as folder:
            yield (partial := folder / path.name)
            target = (destination(partial) if destination else path).resolve()
            _copy_permissions(target if target.exists() else path, partial)
            if target.parent == folder.parent:
                partial.replace(target)
            else:  # beside a link, which may be on another disk
                with whole(target) as copy:
                    shutil.copy(partial, copy)
    except OSError as error:
        if error.errno not in NO_ROOM:
            raise
        raise PolysemError(
            f"cannot write {path}: {error.strerror}; make room, for which see `polysem cache`, "
            "and run the same command again"
        ) from None


@contextmanager
def scratch(parent: Path) -> Iterator[Path]:
    """A private temporary folder. It is locked while in use, so the next job can tell those that
    a killed one has left in `parent`, and deletes them.
    """
    sweep(parent)
    folder = parent / f".polysem-{uuid.uuid4().hex[:12]}.partial"
    with ExitStack() as stack:
        stack.callback(_remove, folder.with_suffix(".lock"))
        with suppress(OSError, NotImplementedError):  # then no other job can lock it either
            stack.enter_context(FileLock(folder.with_suffix(".lock"), mode=0o600))
        folder.mkdir(0o700)
        stack.callback(shutil.rmtree, folder, ignore_errors=True)
        yield folder


def sweep(parent: Path) -> None:
    """Delete the `scratch` folders of jobs that were killed."""
    for folder in parent.glob(".polysem-*.partial"):
        lock = folder.with_suffix(".lock")
        with suppress(OSError, NotImplementedError):
            with FileLock(lock, timeout=0, mode=0o600):
                shutil.rmtree(folder, ignore_errors=True)
            lock.unlink()


def make_private(path: Path) -> None:
    """Take away the rights of all but the owner, if it exists and is the user's."""
    with suppress(OSError):
        if (mode := stat.S_IMODE(path.stat().st_mode)) & 0o077:
            path.chmod(mode & ~0o077)


def _copy_permissions(old: Path, new: Path) -> None:
    with suppress(OSError):
        if (group := old.stat().st_gid) != new.stat().st_gid:
            os.chown(new, -1, group)
    with suppress(OSError):  # a new file, or a disk that has no permissions
        shutil.copymode(old, new)


def _remove(path: Path) -> None:
    with suppress(OSError):
        path.unlink()


def write_lines(path: Path, lines: Iterable[str]) -> None:
    with whole(path) as partial, partial.open("w", encoding="utf-8", newline="\n") as out:
        out.writelines(f"{line}\n" for line in lines)


def write_json(path: Path, value: Any) -> None:
    write_lines(path, [json.dumps(value, ensure_ascii=False, indent=2)])


def read_json(path: Path) -> Any:
    return json.loads(path.read_bytes())


def file_sha256(path: Path) -> str:
    with path.open("rb") as stream:
        return hashlib.file_digest(stream, "sha256").hexdigest()
