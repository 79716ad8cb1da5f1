"""The one reader of texts: a file, a folder or an archive, with an account of what was skipped."""

import os
import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from itertools import chain, islice
from pathlib import Path, PurePosixPath
from typing import TypeVar

from polysem.core.account import Account
from polysem.core.errors import PolysemError
from polysem.core.files import file_sha256
from polysem.io import conllu, tables
from polysem.io.books import READERS
from polysem.io.limits import DEEPEST_ARCHIVE, LARGEST_TEXT, Refusal
from polysem.io.notices import warn
from polysem.io.packed import File, members, unzipped
from polysem.io.plain import read_lines
from polysem.io.running_text import Unread

Item = TypeVar("Item")

PLAIN = (".txt", ".text", ".md")
FORMATS = ", ".join([*PLAIN, *READERS, ".gz", ".zip"])
# How formats begin that a wrong or missing extension would pass off as prose.
_SIGNS = {
    "CoNLL-U": re.compile(r"(?:#.*\n|\r?\n)*1(?:-\d+)?(?:\t[^\t\n]*){9}(?:\n|$)"),
    "PDF": re.compile("%PDF-"),
    "subtitles": re.compile(r"WEBVTT\b|\s*\d+\s*\n[\d:]+,\d+ --> "),
    "RTF": re.compile(r"\{\\rtf"),
    "XML or HTML": re.compile(r"\s*<(?:\?xml|!doctype html|html)\b", re.IGNORECASE),
}


class Input:
    """What the user named. Where that holds several files, one that cannot be read is skipped."""

    def __init__(self, path: Path, left_out: Iterable[Path | None] = ()) -> None:
        self.path, self._left_out = path, {file.resolve() for file in left_out if file}
        self.has_many = path.is_dir() or path.suffix.lower() == ".zip"
        self.size = 0  # of the files on disk that the latest pass has finished
        self._read: set[str] = set()
        self._skipped: dict[str, str] = {}

    def read(self, reader: Callable[[File, str], Iterable[Item]]) -> Iterator[Item]:
        """`reader` takes each file and its name here, in which a zip file counts as a folder."""
        self.size = 0
        self._read.clear()
        if not self.path.is_dir():
            yield from self._file(self.path, self.path.name, reader, 0)
        for file in sorted(self.path.rglob("*")) if self.path.is_dir() else []:
            name = file.relative_to(self.path).as_posix()
            if file.is_file() and file.resolve() not in self._left_out:
                yield from self._guarded(file, name, reader, 0)
                self.size += file.stat().st_size
            elif not file.is_file() and (file.is_symlink() or not os.access(file, os.R_OK)):
                self._skipped[name] = "hidden" if _is_hidden(name) else "a link or a locked folder"
        if not self._read:
            found = "; ".join(self.account.lines()) or "it is empty"
            raise PolysemError(f"{self.path} holds no text: {found}; known are {FORMATS}")

    def content(self) -> list[object]:
        """For a key: all that a pass depends on."""
        files = sorted(self.path.rglob("*")) if self.path.is_dir() else [self.path]
        return [
            (str(file), fingerprint(file, file.relative_to(self.path).as_posix())) for file in files
        ]

    @property
    def account(self) -> Account:
        """Of the files met so far. Each counts once, however many passes read it."""
        account = Account(Counter(file=len({*self._read, *self._skipped})))
        for name, reason in self._skipped.items():
            account.leave_out("file", reason, [name])
        return account

    def _guarded(
        self, file: File, name: str, reader: Callable[[File, str], Iterable[Item]], depth: int
    ) -> Iterator[Item]:
        if _is_hidden(name):
            self._skipped[name] = "hidden"
        if name in self._skipped:
            return
        try:
            yield from self._file(file, name, reader, depth)
        except Refusal:
            raise
        except Unread as error:
            self._skipped[name] = error.kind
        except (PolysemError, OSError) as error:
            self._skipped[name] = "unreadable"
            warn(f"skipped: {error}")

    def _file(
        self, file: File, name: str, reader: Callable[[File, str], Iterable[Item]], depth: int
    ) -> Iterator[Item]:
        if (file := unzipped(file)).suffix.lower() != ".zip":
            if self.has_many and not file.suffix:
                raise Unread(file, "a file with no extension")
            yield from reader(file, name)
            self._read.add(name)
            return
        if depth == DEEPEST_ARCHIVE:
            raise Refusal(f"{file} lies in {DEEPEST_ARCHIVE} zip files, which is the limit")
        with members(file) as inside:
            for inner, member in inside.items():
                yield from self._guarded(member, f"{name}/{inner}", reader, depth + 1)


def fingerprint(file: Path, name: str) -> object:
    """A file's hash, or as much as its fate depends on if it will not be read."""
    suffix = file.suffix.lower()
    try:
        if _is_hidden(name) or not file.is_file():
            return file.is_symlink(), file.is_file(), os.access(file, os.R_OK)
        is_prose = (is_plain(file) or suffix in READERS) and file.stat().st_size <= LARGEST_TEXT
        is_read = is_prose or suffix in (*conllu.SUFFIXES, ".gz", ".zip")
        return file_sha256(file) if is_read else file.stat().st_size > LARGEST_TEXT
    except OSError as error:
        return str(error)


def is_plain(file: File) -> bool:
    return file.suffix.lower() in (*PLAIN, "")


def read_prose(file: File) -> tuple[Iterator[str], dict[str, str]]:
    """A text's lines with their ends, and what it says of itself. Only plain text streams."""
    if reader := READERS.get(suffix := file.suffix.lower()):
        text, metadata = reader(file)
        return iter(text.splitlines(keepends=True)), metadata
    if tables.is_table(file):
        raise Unread(file, "a table", "give it alone")
    if not is_plain(file):
        advice = f"known are {FORMATS}; if it is plain text, end its name in .txt"
        raise Unread(file, f"a {suffix} file", advice)
    return prose_lines(read_lines(file), file), {}


def prose_lines(lines: Iterator[str], name: object) -> Iterator[str]:
    """The lines, unless their start shows another format."""
    head = []
    for line in islice(lines, 100):
        head.append(line)
        if line.strip() and not line.startswith("#") and not line.strip().isdigit():
            break
    for kind, sign in _SIGNS.items():
        if sign.match("".join(head)):
            raise Unread(name, kind, "save its text as .txt, or give it its own extension")
    for line in chain(head, lines):
        if "\0" in line:
            raise PolysemError(f"{name} is not text")
        yield line


def _is_hidden(name: str) -> bool:
    return any(part.startswith((".", "~$", "__MACOSX")) for part in PurePosixPath(name).parts)
