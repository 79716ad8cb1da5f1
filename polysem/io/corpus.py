"""A corpus as a stream of books: librusec's gzipped dump, and any texts."""

import gzip
import re
import sys
import zlib
from collections.abc import Iterator
from itertools import count
from pathlib import Path

from pydantic import Field

from polysem.core.batching import in_groups
from polysem.core.errors import PolysemError
from polysem.core.params import Section
from polysem.core.progress import progress
from polysem.io.limits import LONGEST_LINE, Refusal
from polysem.io.packed import File
from polysem.io.running_text import Unread
from polysem.io.texts import Input, read_prose

_DUMP = re.compile(r"[^.]+\.gz|.+\.plain\.gz", re.IGNORECASE)
_BOOK_START = re.compile(rb"\n\d+\.fb2(?: |(?=\r?\n))")
_BLOCK_BYTES = 1 << 16
_PART = 8_000_000  # a longer book comes in parts, so that memory stays flat


class CorpusParams(Section):
    section = "corpus"
    path: str
    fraction: float = Field(gt=0, le=1)

    def books(self) -> Iterator[str]:
        return read_books(Path(self.path), self.fraction)

    def content(self) -> tuple[float, dict[str, Path]]:
        """For a key."""
        return self.fraction, {str(file): file for file in _files(Path(self.path))}


def _files(path: Path) -> list[Path]:
    return [file for file in (path.rglob("*") if path.is_dir() else [path]) if file.is_file()]


def read_books(path: Path, fraction: float = 1.0) -> Iterator[str]:
    """Read evenly spaced texts, and the first part of each dump."""
    if not path.exists():
        raise PolysemError(f"{path} holds no corpus: there is no such file or folder")
    source, numbers = Input(path), count()
    total = sum(file.stat().st_size for file in _files(path))

    def read(file: File, name: str) -> Iterator[str]:
        if _DUMP.fullmatch(name.rpartition("/")[2]) and (dump := Path(str(file))).is_file():
            for text, position in _read_dump(dump):
                yield text
                bar.update(source.size + position - bar.n)
                if fraction < 1 and position >= fraction * dump.stat().st_size:
                    break
            return
        bar.update(source.size - bar.n)
        if ((n := next(numbers)) * fraction) // 1 == ((n - 1) * fraction) // 1:
            raise Unread(file, "outside corpus.fraction")
        yield from map("".join, in_groups(read_prose(file)[0], len, _PART))

    with progress("read corpus", total=total, unit="B", unit_scale=True) as bar:
        yield from source.read(read)
    if source.has_many:
        print(f"{path}: {'; '.join(source.account.lines())}", file=sys.stderr)


def _read_dump(path: Path) -> Iterator[tuple[str, int]]:
    """Yield each book with the number of compressed bytes read so far."""
    book = bytearray()
    try:
        with path.open("rb") as raw, gzip.open(raw) as file:
            while block := file.read(_BLOCK_BYTES):
                if len(rest := file.readline(4 * LONGEST_LINE)) == 4 * LONGEST_LINE:
                    raise Refusal(f"{path} has a line of over {LONGEST_LINE:,} characters")
                first, *others = _BOOK_START.split(b"\n" + block + rest)
                book += (first + b"\n" * bool(others))[1:]
                for number, text in enumerate(others, 1):
                    if book:
                        yield book.decode(errors="replace"), raw.tell()
                    book = bytearray(text + b"\n" * (number < len(others)))
                if len(book) > _PART:
                    yield book.decode(errors="replace"), raw.tell()
                    book.clear()
            yield book.decode(errors="replace"), raw.tell()
    except (EOFError, gzip.BadGzipFile, zlib.error) as error:
        raise Refusal(f"{path} is not a whole gzip file ({error}): fetch it again") from None
