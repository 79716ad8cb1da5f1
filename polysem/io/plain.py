"""Bytes to text, for every file that people save."""

import io
from collections.abc import Iterator
from typing import Any, TextIO, cast

from polysem.io.decoding import HEAD_BYTES, encoding_of
from polysem.io.limits import LARGEST_TEXT, LONGEST_LINE, Refusal, check_bytes
from polysem.io.notices import warn
from polysem.io.packed import File, check_file, opened

DAMAGED = "\ufffd"


def read_lines(file: File) -> Iterator[str]:
    """A stream of lines, with their ends as they are."""
    with opened(file) as stream:
        buffered = io.BufferedReader(cast(Any, stream), HEAD_BYTES)
        encoding = encoding_of(buffered.peek(), file)
        yield from checked_lines(io.TextIOWrapper(buffered, encoding, "replace", ""), file)


def checked_lines(file: TextIO, name: object) -> Iterator[str]:
    is_whole = True
    for number, line in enumerate(iter(lambda: file.readline(LONGEST_LINE + 1), ""), 1):
        if len(line) > LONGEST_LINE:
            raise Refusal(f"{name}, line {number}: over {LONGEST_LINE:,} characters long")
        if is_whole and not (is_whole := DAMAGED not in line):
            warn(f"{name} has damaged characters, first in line {number}: is it {file.encoding}?")
        yield line.removeprefix("\ufeff") if number == 1 else line


def read_text(file: File, limit: int = LARGEST_TEXT) -> str:
    check_file(file, limit)
    text = io.StringIO(newline="")
    for line in read_lines(file):
        text.write(line)
        check_bytes(file, text.tell(), limit)
    return text.getvalue()
