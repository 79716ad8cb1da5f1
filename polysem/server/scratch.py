"""Private temporary folders. Each is locked while in use, so those of a killed server show."""

import secrets
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from filelock import FileLock

PREFIX = ".polysem-scratch-"


@contextmanager
def scratch(parent: Path) -> Iterator[Path]:
    parent.mkdir(0o700, parents=True, exist_ok=True)
    with _removing(parent / f"{PREFIX}{secrets.token_hex(8)}.lock", timeout=-1) as folder:
        folder.mkdir(0o700)
        yield folder


def sweep(parent: Path) -> None:
    """Remove those that no running server holds."""
    for lock in parent.glob(f"{PREFIX}*.lock"):
        with suppress(OSError), _removing(lock, timeout=0):  # in use, or another user's
            pass


@contextmanager
def _removing(path: Path, timeout: float) -> Iterator[Path]:
    (lock := FileLock(path, mode=0o600, thread_local=False)).acquire(timeout)
    try:
        yield path.with_suffix("")
    finally:
        shutil.rmtree(path.with_suffix(""), ignore_errors=True)
        lock.release()
        path.unlink(missing_ok=True)
