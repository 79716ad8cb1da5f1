"""Files inside zip and gzip files, read in place like any other: nothing is unpacked to disk."""

import gzip
import io
import lzma
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass
from pathlib import Path, PurePosixPath
from typing import IO, Any

from polysem.core.errors import PolysemError
from polysem.io.limits import LARGEST_TEXT, Allowance, check_bytes, unpacked_size

# The last is a password, or a way of packing that Python lacks.
DAMAGE = (EOFError, gzip.BadGzipFile, zipfile.BadZipFile, zlib.error, lzma.LZMAError, RuntimeError)


@dataclass(frozen=True)
class Packed:
    shown: str
    suffix: str
    size: int  # 0 where it is not declared
    allowance: Allowance
    opener: Callable[[], AbstractContextManager[Any]]

    def __str__(self) -> str:
        return self.shown


File = Path | Packed


@contextmanager
def opened(file: File) -> Iterator[IO[bytes]]:
    try:
        with file.open("rb") if isinstance(file, Path) else file.opener() as stream:
            yield stream
    except DAMAGE as error:
        raise PolysemError(f"{file} cannot be unpacked: {error}") from None


def check_file(file: File, limit: int = LARGEST_TEXT) -> None:
    check_bytes(file, file.stat().st_size if isinstance(file, Path) else file.size, limit)


def read_bytes(file: File, limit: int = LARGEST_TEXT) -> bytes:
    check_file(file, limit)
    content = io.BytesIO()
    with opened(file) as stream:
        while block := stream.read(1 << 20):
            content.write(block)
            check_bytes(file, content.tell(), limit)
    return content.getvalue()


def seekable(file: File) -> Path | io.BytesIO:
    """What a library that reads zip files takes."""
    return file if isinstance(file, Path) else io.BytesIO(read_bytes(file))


@contextmanager
def members(
    file: File, limit: int | None = None, kind: str = "a zip file"
) -> Iterator[dict[str, Packed]]:
    """A zip file's files by name. `limit` is on all of them together."""
    source, allowance = seekable(file), _allowance(file)
    try:
        try:  # macOS writes names in UTF-8 and does not say so; Russian Windows writes CP866
            archive = zipfile.ZipFile(source, metadata_encoding="utf-8")
        except UnicodeDecodeError:
            archive = zipfile.ZipFile(source, metadata_encoding="cp866")
    except (*DAMAGE, ValueError) as error:
        raise PolysemError(f"{file} is not {kind} that can be read: {error}") from None

    def member(info: zipfile.ZipInfo) -> Packed:
        name, suffix = f"{file}/{info.filename}", PurePosixPath(info.filename).suffix
        return Packed(name, suffix, info.file_size, allowance, lambda: archive.open(info))

    with archive:
        allowance.spend(size := unpacked_size(archive))
        check_bytes(file, size, limit or size)
        yield {info.filename: member(info) for info in archive.infolist() if not info.is_dir()}


def unzipped(file: File) -> File:
    """What a `.gz` file holds; any other file as it is."""
    if file.suffix.lower() != ".gz":
        return file
    allowance, furthest = _allowance(file), 0

    class Counted(gzip.GzipFile):
        def read(self, size: int | None = -1) -> bytes:
            nonlocal furthest
            block = super().read(size)
            allowance.spend(max(self.tell() - furthest, 0))
            furthest = max(furthest, self.tell())
            return block

    @contextmanager
    def opener() -> Iterator[gzip.GzipFile]:
        with opened(file) as packed, Counted(fileobj=packed) as stream:
            yield stream

    return Packed(str(file), Path(str(file)[:-3]).suffix or ".txt", 0, allowance, opener)


def _allowance(file: File) -> Allowance:
    return Allowance(file) if isinstance(file, Path) else file.allowance
