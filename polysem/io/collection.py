"""A user's collection of texts, with their metadata."""

import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path, PurePosixPath

from polysem.core.batching import in_groups
from polysem.core.errors import PolysemError
from polysem.core.progress import progress, steps
from polysem.io import tables
from polysem.io.limits import LARGEST_TEXT, check_bytes
from polysem.io.packed import File, check_file
from polysem.io.tables import Row, cell, read_table
from polysem.io.texts import Input, is_plain, read_prose


@dataclass(frozen=True)
class Text:
    file: str  # within the collection; a zip file counts as a folder
    text: str
    metadata: Row


def read_collection(source: Input) -> Iterator[Text]:
    yield from progress("read", steps("read", source.read(_whole)), unit="file", leave=False)


def _whole(file: File, name: str) -> list[Text]:
    if is_plain(file):
        check_file(file)
    lines, metadata = read_prose(file)
    text = "".join(next(in_groups(lines, len, LARGEST_TEXT + 1), []))
    check_bytes(file, len(text))
    return [Text(name, text, metadata)]


def _spelt(name: str) -> str:
    """macOS writes й as two characters."""
    return unicodedata.normalize("NFC", name).casefold()


class Metadata:
    """A table with a `file` column. A file goes by its path, or else by its name."""

    def __init__(self, path: Path) -> None:
        table = read_table(path)
        self.path, name = path, table.required("file")
        self.columns = [column for column in table.columns if column != name]
        self._rows: dict[str, Row] = {}
        for row in table.rows:
            key = _spelt(cell(row, name)).strip().replace("\\", "/").removeprefix("./")
            values = {column: row[column] for column in self.columns if column in row}
            if key and self._rows.setdefault(key, values) != values:
                raise PolysemError(f"{path} has two different rows for {cell(row, name)}")

    @staticmethod
    def beside(folder: Path) -> Path | None:
        names = {f"metadata{suffix}" for suffix in tables.SUFFIXES}
        files = sorted(folder.iterdir()) if folder.is_dir() else []
        return next((file for file in files if file.name.lower() in names), None)

    def of(self, file: str) -> Row | None:
        """A packed text also goes by its archive's name, with or without the extension."""
        text_path = PurePosixPath(_spelt(file))
        paths = [text_path, *(archive for archive in text_path.parents if archive.suffix == ".zip")]
        paths += [path.with_suffix("") for path in paths if path.suffix in (".gz", ".zip")]
        keys = (key for path in paths for key in (str(path), path.name, path.stem))
        return next((self._rows[key] for key in keys if key in self._rows), None)
