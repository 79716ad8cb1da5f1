"""A user's collection of texts, with their metadata."""

import unicodedata
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path, PurePosixPath

from polysem.core.account import Account
from polysem.core.batching import in_groups
from polysem.core.errors import PolysemError
from polysem.core.progress import progress, steps
from polysem.io import conllu, tables
from polysem.io.books import READERS
from polysem.io.limits import LARGEST_TEXT, check_bytes
from polysem.io.packed import File, check_file
from polysem.io.tables import Row, cell, read_table
from polysem.io.texts import Input, is_plain, read_prose


@dataclass(frozen=True)
class Text:
    file: str  # within the collection; a zip file counts as a folder
    text: str
    metadata: Row
    whole: str  # its file's text, which may hold other documents too


def read_collection(source: Input) -> Iterator[Text]:
    """A file past the limit is refused before any text is read."""
    if not source.path.is_fifo() and not source.path.is_char_device():  # a pipe is read once
        list(source.read(_sized))
    yield from progress("read", steps("read", source.read(_whole)), unit="file", leave=False)


def _sized(file: File, name: str) -> list[Text]:
    if is_plain(file) or file.suffix.lower() in READERS:
        check_file(file)
    return []


def _whole(file: File, name: str) -> list[Text]:
    if file.suffix.lower() in conllu.SUFFIXES:
        documents = list(conllu.read_texts(file))
        whole = "\n\n".join(document.text for document in documents)
        return [Text(name, *document, whole) for document in documents]
    lines, metadata = read_prose(file)
    text = "".join(next(in_groups(lines, len, LARGEST_TEXT + 1), []))
    check_bytes(file, len(text))
    return [Text(name, text, metadata, text)]


def _spelt(name: str) -> str:
    """macOS writes й as two characters."""
    return unicodedata.normalize("NFC", name).casefold()


class Metadata:
    """A table with a `file` column. A file goes by its path, or else by its name."""

    def __init__(self, path: Path) -> None:
        self._table = table = read_table(path)
        self.path, name = path, table.required("file")
        self.columns = [column for column in table.columns if column != name]
        self._rows: dict[str, Row] = {}
        self._listed: list[tuple[str, str]] = []  # each row's key, and how a message names it
        self._matched: set[str] = set()
        self._has_row: dict[str, bool] = {}
        for row in table.rows:
            key = _spelt(cell(row, name)).strip().replace("\\", "/").removeprefix("./")
            self._listed.append((key, cell(row, name).strip() or f"row {row.number}"))
            values = {column: row[column] for column in self.columns if column in row}
            if key and self._rows.setdefault(key, values) != values:
                raise PolysemError(f"{path} has two different rows for {cell(row, name)}")

    @staticmethod
    def beside(folder: Path) -> Path | None:
        names = {f"metadata{suffix}" for suffix in tables.SUFFIXES}
        files = sorted(folder.iterdir()) if folder.is_dir() else []
        return next((file for file in files if file.name.lower() in names), None)

    def content(self) -> object:
        """For a key."""
        return str(self.path), repr(self._rows)

    def of(self, file: str) -> Row | None:
        """A packed text also goes by its archive's name, with or without the extension."""
        text_path = PurePosixPath(_spelt(file))
        paths = [text_path, *(archive for archive in text_path.parents if archive.suffix == ".zip")]
        paths += [path.with_suffix("") for path in paths if path.suffix in (".gz", ".zip")]
        keys = (key for path in paths for key in (str(path), path.name, path.stem))
        key = next((key for key in keys if key in self._rows), "")
        self._has_row[file] = bool(key)
        self._matched.update([key] if key else [])
        return self._rows.get(key)

    @property
    def account(self) -> Account:
        """The rows that no text has asked for, and the texts that found no row."""
        account, table = Account(Counter({"metadata row": len(self._listed)})), self.path.name
        for omission in self._table.account.omissions:  # such as a workbook's other sheets
            account.pass_over(f"metadata {omission.kind}", omission.reason, omission.names)
        unmatched = [shown for key, shown in self._listed if key not in self._matched]
        account.leave_out("metadata row", f"no text has the name that {table} gives", unmatched)
        if unlisted := [file for file, has_row in self._has_row.items() if not has_row]:
            account.read["file name"] = len(self._has_row)
            reason = f"in no row of {table}, so the text is used without metadata"
            account.leave_out("file name", reason, unlisted)
        return account
