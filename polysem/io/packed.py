"""Files inside zip and gzip files, read in place like any other: nothing is unpacked to disk."""

import gzip
import io
import lzma
import zipfile
import zlib
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass
from pathlib import Path, PurePosixPath
from typing import IO, Any

from polysem.core.errors import PolysemError
from polysem.io.decoding import decoded
from polysem.io.limits import LARGEST_TEXT, Allowance, check_bytes, unpacked_size

# The last is a password, or a way of packing that Python lacks.
DAMAGE = (EOFError, gzip.BadGzipFile, zipfile.BadZipFile, zlib.error, lzma.LZMAError, RuntimeError)
UTF8_FLAG = 0x800
PACKING = 20  # times: text that packs better than this also unpacks in a moment
# What names are written in: UTF-8, and the OEM code pages of Windows.
NAME_ENCODINGS = ["utf-8", "cp437", "cp737", "cp775", "cp850", "cp852", "cp857", "cp862", "cp866"]
NAME_ENCODINGS += ["cp720", "cp874", "cp932", "cp949", "gb18030", "big5"]


@dataclass(frozen=True)
class Packed:
    shown: str
    suffix: str
    size: int | None  # None where it is not declared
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
    """What declares no size is unpacked and counted, which is quicker than reading it."""
    if isinstance(file, Packed) and file.size is None:
        deque(_blocks(file, limit), maxlen=0)
    else:
        check_bytes(file, _declared_size(file), limit)


def read_bytes(file: File, limit: int = LARGEST_TEXT) -> bytes:
    check_bytes(file, _declared_size(file), limit)
    content = io.BytesIO()
    content.writelines(_blocks(file, limit))
    return content.getvalue()


def _declared_size(file: File) -> int:
    return file.stat().st_size if isinstance(file, Path) else file.size or 0


def _blocks(file: File, limit: int) -> Iterator[bytes]:
    size = 0
    with opened(file) as stream:
        while block := stream.read(1 << 20):
            check_bytes(file, size := size + len(block), limit)
            yield block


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
        archive = zipfile.ZipFile(source)
    except (*DAMAGE, ValueError) as error:
        raise PolysemError(f"{file} is not {kind} that can be read: {error}") from None

    def member(name: str, info: zipfile.ZipInfo) -> Packed:
        shown, suffix = f"{file}/{name}", PurePosixPath(name).suffix
        return Packed(shown, suffix, info.file_size, allowance, lambda: archive.open(info))

    with archive:
        allowance.spend(size := unpacked_size(archive))
        check_bytes(file, size, limit or size)
        named = zip(_names(archive.infolist(), file), archive.infolist(), strict=True)
        yield {name: member(name, info) for name, info in named if not name.endswith("/")}


def _names(infos: list[zipfile.ZipInfo], file: File) -> list[str]:
    """Those that are not marked as UTF-8 are decoded together, as one text."""

    def is_unmarked(info: zipfile.ZipInfo) -> bool:
        has_unicode_field = info.filename != zipfile.ZipInfo(info.orig_filename).filename
        return not (info.flag_bits & UTF8_FLAG or has_unicode_field or info.filename.isascii())

    unmarked = list(filter(is_unmarked, infos))
    # `zipfile` has read them as CP437, which gives every byte back.
    raw = "\n".join(info.orig_filename.replace("\n", " ") for info in unmarked).encode("cp437")
    text = decoded(raw, f"a name in {file}", NAME_ENCODINGS) if raw else ""
    names = dict(zip(unmarked, text.split("\n"), strict=False))
    return [names.get(info, info.filename).replace("\\", "/") for info in infos]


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

    suffix = Path(str(file)[:-3]).suffix or ".txt"
    return Packed(str(file), suffix, _large_size(file), allowance, opener)


def _large_size(file: File) -> int | None:
    """What a gzip file's end declares, if counting it would take seconds and the size is likely.

    The end of a file that is cut short declares anything.
    """
    if not isinstance(file, Path) or (packed := file.stat().st_size) * PACKING < LARGEST_TEXT:
        return None
    with file.open("rb") as stream:
        stream.seek(-4, io.SEEK_END)
        size = int.from_bytes(stream.read(4), "little")
    return size if LARGEST_TEXT < size <= packed * PACKING else None


def _allowance(file: File) -> Allowance:
    return Allowance(file) if isinstance(file, Path) else file.allowance
