"""Bytes to text, for every file that people save."""

from collections.abc import Iterator
from pathlib import Path
from typing import TextIO

from charset_normalizer import from_bytes

from polysem.core.errors import PolysemError
from polysem.io.limits import LONGEST_LINE, check_file

ENCODINGS = ["utf_8", "utf_16", "cp1251", "cp1252", "koi8_r"]
HEAD_BYTES = 4_000_000  # a larger file's encoding is told from its start


def _open(path: Path) -> TextIO:
    with path.open("rb") as file:
        head = file.read(HEAD_BYTES) + file.readline(HEAD_BYTES)
        head += b"\0" if file.read(1) == b"\0" else b""  # the rest of a line end in UTF-16
    matches = from_bytes(head, cp_isolation=ENCODINGS, threshold=100, preemptive_behaviour=False)
    encodings = [name for match in matches for name in match.could_be_from_charset]
    if not encodings:
        raise PolysemError(f"{path} is not text in a known encoding: save it as UTF-8")
    # Valid UTF-8 is no accident, however a short text scores.
    return path.open(encoding="utf_8" if "utf_8" in encodings else encodings[0], newline="")


def read_lines(path: Path) -> Iterator[str]:
    """A stream of lines, with their ends as they are."""
    with _open(path) as file:
        yield from checked_lines(file, path)


def checked_lines(file: TextIO, name: object) -> Iterator[str]:
    try:
        for number, line in enumerate(iter(lambda: file.readline(LONGEST_LINE + 1), ""), 1):
            if len(line) > LONGEST_LINE:
                raise PolysemError(f"{name}, line {number}: over {LONGEST_LINE:,} characters long")
            yield line.removeprefix("\ufeff") if number == 1 else line
    except UnicodeDecodeError as error:
        raise PolysemError(f"{name} is not all {error.encoding}: save it as UTF-8") from None


def read_text(path: Path) -> str:
    check_file(path)
    return "".join(read_lines(path))
