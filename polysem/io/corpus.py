"""A corpus as a stream of books: librusec's gzipped dump, FB2 and plain text."""

import gzip
import re
import zlib
from collections.abc import Iterator
from pathlib import Path

from pydantic import Field

from polysem.core.batching import in_groups
from polysem.core.errors import PolysemError
from polysem.core.params import Section
from polysem.core.progress import progress
from polysem.io.limits import LONGEST_LINE
from polysem.io.plain import read_lines
from polysem.io.xml import parse_xml

SUFFIXES = (".txt", ".fb2", ".gz")
_BOOK_START = re.compile(rb"\n\d+\.fb2(?: |(?=\r?\n))")
_BLOCK_BYTES = 1 << 16
_PART = 8_000_000  # a longer book comes in parts, so that memory stays flat


class CorpusParams(Section):
    section = "corpus"
    path: str
    fraction: float = Field(gt=0, le=1)


def read_books(path: Path, fraction: float = 1.0) -> Iterator[str]:
    """Read evenly spaced text and FB2 files, and the first part of each gzipped dump."""
    found = sorted(path.rglob("*")) if path.is_dir() else [path]
    files = [file for file in found if file.suffix.lower() in SUFFIXES and file.is_file()]
    if not files:
        raise PolysemError(f"{path} holds no corpus: expected {', '.join(SUFFIXES)} files")
    dumps = [file for file in files if file.suffix.lower() == ".gz"]
    books = [file for file in files if file.suffix.lower() != ".gz"]
    books = [
        book for n, book in enumerate(books) if (n * fraction) // 1 != ((n - 1) * fraction) // 1
    ]
    total = sum(f.stat().st_size for f in books) + sum(f.stat().st_size for f in dumps) * fraction
    with progress("read corpus", total=total, unit="B", unit_scale=True) as bar:
        for book in books:
            yield from [read_fb2(book)] if book.suffix.lower() == ".fb2" else _read_plain(book)
            bar.update(book.stat().st_size)
        for dump in dumps:
            before = 0
            for text, position in _read_dump(dump):
                yield text
                bar.update(position - before)
                before = position
                if fraction < 1 and position >= fraction * dump.stat().st_size:
                    break


def read_fb2(path: Path) -> str:
    """The story's paragraphs, without metadata, notes and note marks."""
    lines = []
    for body in parse_xml(path).iterfind("{*}body"):
        if body.get("name") not in ("notes", "comments"):
            for link in body.iterfind(".//{*}a[@type='note']"):
                link.clear(keep_tail=True)
            paragraphs = body.iter("{*}p", "{*}v", "{*}subtitle", "{*}td")
            lines += ["".join(map(str, paragraph.itertext())) for paragraph in paragraphs]
    return "\n".join(lines)


def _read_plain(path: Path) -> Iterator[str]:
    return map("".join, in_groups(read_lines(path), len, _PART))


def _read_dump(path: Path) -> Iterator[tuple[str, int]]:
    """Yield each book with the number of compressed bytes read so far."""
    book = bytearray()
    try:
        with path.open("rb") as raw, gzip.open(raw) as file:
            while block := file.read(_BLOCK_BYTES):
                if len(rest := file.readline(4 * LONGEST_LINE)) == 4 * LONGEST_LINE:
                    raise PolysemError(f"{path} has a line of over {LONGEST_LINE:,} characters")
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
        raise PolysemError(f"{path} is not a whole gzip file ({error}): fetch it again") from None
