"""A user's collection of texts: text and FB2 files, loose or zipped, with their metadata."""

import warnings
import zipfile
import zlib
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path, PurePosixPath
from typing import Any

from polysem.core.errors import PolysemError, PolysemWarning
from polysem.core.progress import progress
from polysem.io import tables
from polysem.io.corpus import read_fb2
from polysem.io.limits import check_archive, check_bytes
from polysem.io.plain import read_text
from polysem.io.tables import Row, cell, read_table
from polysem.io.xml import parse_xml

TEXTS = (".txt", ".text", ".md", ".fb2")
FB2_FIELDS = {"title": "{*}book-title", "genre": "{*}genre", "date": "{*}date"}


@dataclass(frozen=True)
class Text:
    file: str  # within the collection; a zip file counts as a folder
    text: str
    metadata: Row


def read_collection(path: Path, skipped: set[Path]) -> Iterator[Text]:
    """A file that cannot be read is named in a warning. `skipped` holds resolved paths."""
    found = sorted(path.rglob("*")) if path.is_dir() else [path]
    names = {f: f.relative_to(path).as_posix() if path.is_dir() else f.name for f in found}
    files = [
        file
        for file, name in names.items()
        if _is_wanted(name, ".zip") and file.is_file() and file.resolve() not in skipped
    ]
    if not files:
        raise PolysemError(f"{path} holds no {', '.join(TEXTS)} or .zip files")
    for file in progress("search", files, unit="file", leave=False):
        if file.suffix.lower() == ".zip":
            yield from _unzip(file, names[file])
        else:
            yield from _read(file, names[file], file.stat().st_size)


def _is_wanted(name: str, *others: str) -> bool:
    path = PurePosixPath(name)
    is_hidden = any(part.startswith((".", "~$", "__MACOSX")) for part in path.parts)
    return path.suffix.lower() in (*TEXTS, *others) and not is_hidden


def _unzip(file: Path, name: str) -> Iterator[Text]:
    try:
        # Russian Windows writes names in this code page. Names that are marked as UTF-8 stay so.
        archive = zipfile.ZipFile(file, metadata_encoding="cp866")
    except zipfile.BadZipFile as error:
        return _skip(f"{file}: {error}")
    with archive:  # read in place: nothing is unpacked to disk
        check_archive(file, archive)
        for member in archive.infolist():
            if _is_wanted(member.filename) and not member.is_dir():
                inner = zipfile.Path(archive, member.filename)
                yield from _read(inner, f"{name}/{member.filename}", member.file_size)


def _read(file: Any, name: str, size: int) -> Iterator[Text]:
    """`file` is a `Path` or a `zipfile.Path`."""
    check_bytes(file, size)
    try:
        is_fb2 = file.suffix.lower() == ".fb2"
        text, metadata = (read_fb2(file), _fb2_metadata(file)) if is_fb2 else (read_text(file), {})
    except PolysemError as error:
        return _skip(str(error))
    except (OSError, zipfile.BadZipFile, zlib.error, RuntimeError) as error:  # the last: a password
        return _skip(f"{file}: {error}")
    yield Text(name, text, metadata)


def _skip(cause: str) -> None:
    warnings.warn(f"not searched: {cause}", PolysemWarning, stacklevel=2)


def _fb2_metadata(file: Path) -> Row:
    if (info := parse_xml(file).find("{*}description/{*}title-info")) is None:
        return {}
    names = (info.findtext(f"{{*}}author/{{*}}{part}-name", "") for part in ("first", "last"))
    fields = {"author": " ".join(names)} | {k: info.findtext(v, "") for k, v in FB2_FIELDS.items()}
    return {name: value.strip() for name, value in fields.items()}


class Metadata:
    """A table with a `file` column. A file goes by its path, or else by its name."""

    def __init__(self, path: Path) -> None:
        table = read_table(path)
        self.path, name = path, table.required("file")
        self.columns = [column for column in table.columns if column != name]
        self._rows: dict[str, Row] = {}
        for row in table.rows:
            key = cell(row, name).strip().replace("\\", "/").removeprefix("./").casefold()
            values = {column: row[column] for column in self.columns if column in row}
            if key and self._rows.setdefault(key, values) != values:
                raise PolysemError(f"{path} has two different rows for {cell(row, name)}")

    @staticmethod
    def beside(folder: Path) -> Path | None:
        names = {f"metadata{suffix}" for suffix in tables.SUFFIXES}
        files = sorted(folder.iterdir()) if folder.is_dir() else []
        return next((file for file in files if file.name.lower() in names), None)

    def of(self, file: str) -> Row | None:
        """A text in a zip file also goes by the zip file's name."""
        archive = file.casefold().partition(".zip/")[0] + ".zip"
        paths = PurePosixPath(file.casefold()), PurePosixPath(archive)
        keys = (key for path in paths for key in (str(path), path.name, path.stem))
        return next((self._rows[key] for key in keys if key in self._rows), None)
