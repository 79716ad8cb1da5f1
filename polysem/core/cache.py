"""The one disk cache: `KIND/KEY.SUFFIX` under `POLYSEM_CACHE`.

A damaged entry counts as missing. A cache that cannot be written costs time and one warning.
"""

import atexit
import functools
import json
import os
import sqlite3
import tempfile
import warnings
import zlib
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path
from typing import IO, Any, TypeVar

import numpy as np
from filelock import FileLock
from numpy.typing import NDArray
from platformdirs import user_cache_path
from safetensors import SafetensorError, safe_open
from safetensors.numpy import save

from polysem.core.errors import PolysemError, PolysemWarning
from polysem.core.files import make_private, scratch, sweep, whole
from polysem.core.keys import content_key
from polysem.core.progress import progress

Arrays = dict[str, NDArray[Any]]
Batch = TypeVar("Batch")
Value = TypeVar("Value")

KINDS = {
    "states": "encoded shards",
    "checkpoints": "training runs, finished or interrupted",
    "encoders": "their weights in int8",
    "glosses": "vectors of definitions",
    "dictionaries": "indexes of large dictionaries, and lemmatisers' analogies",
    "contexts": "encoded contexts, for induce, embed and change",
    "corpora": "searched texts, with their indexes",
    "journals": "interrupted bulk jobs",
    "passes": "interrupted passes over a corpus",
    "outputs": "checksums of tables written, which tell whether you have edited one",
    "downloads": "partial downloads",
    "data": "wordnets and Navec",
}
PUBLIC_KINDS = ("encoders", "downloads", "data")  # the others may hold the user's text
ROWS_AT_ONCE = 512
STORAGE_ERRORS = (OSError, sqlite3.Error)
SQLITE_DAMAGE = (sqlite3.SQLITE_ERROR, sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)

_has_warned = False
_stand_ins: dict[Path, Path] = {}  # temporary places, for those in the cache that failed


def root() -> Path:
    return Path(os.environ.get("POLYSEM_CACHE") or user_cache_path("polysem")).expanduser()


def entry(kind: str, key: str, suffix: str = ".safetensors") -> Path:
    if kind not in KINDS:
        raise ValueError(f"the cache has no kind {kind!r}")
    _tidy(root())
    if kind not in PUBLIC_KINDS:
        with suppress(OSError):
            (root() / kind).mkdir(0o700, parents=True, exist_ok=True)
        make_private(root() / kind)
    return root() / kind / f"{key}{suffix}"


@functools.cache
def _tidy(folder: Path) -> None:
    """Once in a process: close what is open to other users, and delete what killed jobs left."""
    with suppress(OSError):
        sweep(Path(tempfile.gettempdir()))
        for kind in KINDS:
            if kind not in PUBLIC_KINDS:
                make_private(folder / kind)
            sweep(folder / kind)


def files(kind: str) -> list[Path]:
    return [path for path in (root() / kind).rglob("*") if path.is_file()]


def cached(kind: str, key: str, compute: Callable[[], Arrays]) -> Arrays:
    """What `compute` returns. `key` stands for all that shapes it."""
    if found := read(path := entry(kind, key)):
        return found[0]
    with locked(path):
        if found := read(path):  # another process was at it
            return found[0]
        write(path, arrays := compute())
        discard(path.with_suffix(".lock"))  # whoever waits for it finds the entry
    return arrays


def cached_rows(
    kind: str, key: str, texts: Sequence[str], compute: Callable[[list[int]], NDArray[np.float32]]
) -> NDArray[np.float32]:
    """A row for each text. `compute` makes those that are missing, from their places in `texts`.

    `key` stands for all that shapes a row beside its text.
    """
    path = entry(kind, key, ".sqlite")
    names = [text.encode(errors="surrogatepass") for text in texts]
    places = {name: place for place, name in enumerate(names)}
    rows = _read_rows(path, places)
    missing = [name for name in places if name not in rows]
    for start in progress(kind, range(0, len(missing), ROWS_AT_ONCE), leave=False):
        batch = missing[start : start + ROWS_AT_ONCE]
        vectors = np.asarray(compute([places[name] for name in batch]), np.float32)
        fresh = {name: vector.tobytes() for name, vector in zip(batch, vectors, strict=True)}
        _write_rows(path, fresh)
        rows |= fresh
    return np.array([np.frombuffer(rows[name], np.float32) for name in names], np.float32)


def cached_file(path: Path, make: Callable[[Path], object]) -> bool:
    """Have `make` write the entry, unless it is sound. False if the cache cannot take it."""
    if is_sealed(path):
        return True
    with locked(path), _tolerated():
        if not is_sealed(path):
            with whole(path) as partial:
                make(partial)
            seal(path)
        return True
    return False


def resumed(
    path: Path, batches: Iterable[Batch], work: Callable[[Batch], Value]
) -> Iterator[Value]:
    """Yield `work(batch)` for each batch: from a journal of JSON lines, as far as it has them."""

    def checksum(batch: Batch, stored: bytes) -> bytes:
        return content_key(repr(batch), zlib.crc32(stored)).encode()

    place = 0
    with locked(path):
        for batch in batches:
            line = b""
            with suppress(OSError), path.open("rb") as journal:
                journal.seek(place)
                line = journal.readline()
            noted, _, stored = line.partition(b" ")
            if noted == checksum(batch, stored):
                value = json.loads(stored)
            else:
                stored = json.dumps(value := work(batch), default=str).encode() + b"\n"
                line = checksum(batch, stored) + b" " + stored
                with _tolerated(), path.open("ab") as appended:
                    make_private(path)
                    appended.truncate(place)
                    appended.write(line)
            place += len(line)
            yield value


class Recording(ExitStack):
    """An entry that is too large for memory: bytes that come in parts, and arrays at the end.

    Nothing of it stays if it is closed before `keep`, as it is when the cache cannot take it.
    """

    def __init__(self, path: Path) -> None:
        super().__init__()
        self._path, self._checksum, self.is_open = path, 0, False
        with _tolerated():
            self._partial = self.enter_context(scratch(path.parent)) / "parts"
            self.callback(setattr, self, "is_open", False)
            self.is_open = True

    def add(self, part: bytes) -> int:
        """Returns its size."""
        if self.is_open:
            self._checksum = zlib.crc32(part, self._checksum)
            with _tolerated(), ExitStack() as on_failure:
                on_failure.callback(self.close)
                with self._partial.open("ab") as stream:
                    stream.write(part)
                on_failure.pop_all()
        return len(part)

    def keep(self, key: str, arrays: Arrays) -> None:
        with _tolerated():
            self._partial.replace(self._path.with_suffix(".parts"))
            write(self._path, arrays, {"key": key, "parts": str(self._checksum)})


@contextmanager
def recorded(path: Path, key: str) -> Iterator[tuple[Arrays, IO[bytes]] | None]:
    """The arrays and the bytes of a sound `Recording` that was kept under this key."""
    with ExitStack() as stack:
        found, (arrays, notes) = None, read(path) or ({}, {})
        with suppress(OSError):
            if notes.get("key") == key:
                stream = stack.enter_context((parts := path.with_suffix(".parts")).open("rb"))
                if str(_stream_checksum(stream)) == notes["parts"]:
                    stream.seek(0)
                    _mark_used(parts)
                    found = arrays, stream
        yield found


def anywhere(
    path: Path, work: Callable[[Path], Value], failure: type[Exception] = OSError
) -> Value:
    """`work(path)`. After a `failure` there, it works in a temporary folder for this process."""
    if path in _stand_ins:
        return work(_stand_ins[path])
    try:
        return work(path)
    except (failure, PolysemError) as error:
        if not (cause := _cause(error, failure)):
            raise
    stack = ExitStack()
    folder = stack.enter_context(scratch(Path(tempfile.gettempdir())))
    atexit.register(stack.close)
    _warn(cause)
    return work(_stand_ins.setdefault(path, Path(folder, path.name)))


def read(path: Path) -> tuple[Arrays, dict[str, str]] | None:
    """The arrays and the notes of a sound entry."""
    try:
        with safe_open(path, "np") as file:
            names, notes = file.keys(), file.metadata() or {}
            arrays = {name: file.get_tensor(name) for name in names}
    except (OSError, TypeError, ValueError, SafetensorError):
        return None
    if notes.pop("checksum", None) != _checksum(arrays, notes):
        return None
    _mark_used(path)
    return arrays, notes


def write(path: Path, arrays: Arrays, notes: Mapping[str, str] | None = None) -> bool:
    """False if the cache cannot take it. An older entry then stays."""
    arrays = {name: np.asarray(array, order="C") for name, array in arrays.items()}
    notes = dict(notes or {})
    with _tolerated():
        with whole(path) as partial:
            partial.write_bytes(save(arrays, notes | {"checksum": _checksum(arrays, notes)}))
        return True
    return False


def seal(path: Path) -> None:
    """Note the checksum of a file that has no room for one."""
    with _tolerated(), whole(_seal_of(path)) as partial:
        partial.write_bytes(_file_checksum(path))


def is_sealed(path: Path) -> bool:
    with suppress(OSError):
        if (note := _seal_of(path)).read_bytes() == _file_checksum(path):
            _mark_used(path, note)
            return True
    return False


def discard(path: Path) -> None:
    with suppress(OSError):
        path.unlink()


@contextmanager
def locked(path: Path) -> Iterator[None]:
    """Keep other processes off an entry. Where no lock can be made, they cannot write either."""
    with ExitStack() as stack:
        with suppress(OSError, NotImplementedError):
            path.parent.mkdir(parents=True, exist_ok=True)
            stack.enter_context(FileLock(path.with_suffix(".lock")))
        yield


def _read_rows(path: Path, names: Iterable[bytes]) -> dict[bytes, bytes]:
    rows = {}
    with suppress(*STORAGE_ERRORS), _database(path) as database:
        for name in names:
            query = database.execute("SELECT vector, checksum FROM rows WHERE text = ?", [name])
            vector, checksum = query.fetchone() or (None, None)
            if isinstance(vector, bytes) and zlib.crc32(name + vector) == checksum:
                rows[name] = vector
        _mark_used(path)
    return rows


def _write_rows(path: Path, rows: Mapping[bytes, bytes]) -> None:
    values = [(name, vector, zlib.crc32(name + vector)) for name, vector in rows.items()]
    with _tolerated(), _database(path) as database:
        database.executemany("INSERT OR REPLACE INTO rows VALUES (?, ?, ?)", values)


@contextmanager
def _database(path: Path) -> Iterator[sqlite3.Connection]:
    """A damaged one is deleted, so that the next write starts anew."""
    path.parent.mkdir(parents=True, exist_ok=True)
    try:
        with closing(sqlite3.connect(path, timeout=60)) as database, database:
            make_private(path)
            database.execute("CREATE TABLE IF NOT EXISTS rows (text PRIMARY KEY, vector, checksum)")
            yield database
    except (sqlite3.Error, UnicodeDecodeError) as error:  # SQLite quotes a damaged schema
        if getattr(error, "sqlite_errorcode", sqlite3.SQLITE_ERROR) & 0xFF in SQLITE_DAMAGE:
            discard(path)
        raise sqlite3.Error(str(error)) from None


@contextmanager
def _tolerated() -> Iterator[None]:
    try:
        yield
    except (*STORAGE_ERRORS, PolysemError) as error:
        if not (cause := _cause(error, *STORAGE_ERRORS)):
            raise
        _warn(cause)


def _cause(error: Exception, *failures: type[Exception]) -> str | None:
    """In words, if it is one of `failures`, or a `PolysemError` that stands for one."""
    cause = error.__context__ if isinstance(error, PolysemError) else error
    return getattr(cause, "strerror", None) or str(cause) if isinstance(cause, failures) else None


def _warn(cause: str) -> None:
    global _has_warned
    if not _has_warned:
        _has_warned = True
        message = (
            f"the cache {root()} cannot be written ({cause}), so work is not kept for the next "
            "run: see `polysem cache`, or set POLYSEM_CACHE to another folder"
        )
        warnings.warn(message, PolysemWarning, stacklevel=2)


def _seal_of(path: Path) -> Path:
    return path.with_name(f"{path.name}.checksum")


def _mark_used(*paths: Path) -> None:
    for path in paths:
        with suppress(OSError):
            os.utime(path)  # for `polysem cache prune --unused-days`


def _checksum(arrays: Arrays, notes: dict[str, str]) -> str:
    sums = {name: [a.dtype.str, a.shape, zlib.crc32(a.ravel().data)] for name, a in arrays.items()}
    return str(zlib.crc32(json.dumps([sums, notes], sort_keys=True).encode()))


def _file_checksum(path: Path) -> bytes:
    with path.open("rb") as stream:
        return b"%d" % _stream_checksum(stream)


def _stream_checksum(stream: IO[bytes]) -> int:
    checksum = 0
    while block := stream.read(1 << 20):
        checksum = zlib.crc32(block, checksum)
    return checksum
