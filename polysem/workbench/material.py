"""What a project reads: the user's input, with the texts that were added to it or set aside."""

import shutil
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path, PurePosixPath
from typing import TypeVar

from polysem.core.errors import PolysemError
from polysem.core.files import make_private, whole
from polysem.core.keys import content_key
from polysem.core.progress import steps
from polysem.corpus.corpus import Corpus, existing
from polysem.corpus.inputs import table_of
from polysem.corpus.texts import Texts
from polysem.dictionaries.dictionary import Dictionary
from polysem.io.collection import Metadata, read_collection
from polysem.io.concordance import has_hits
from polysem.io.packed import File
from polysem.io.tables import NO_ALIASES, SUFFIXES, Aliases, Table, is_table
from polysem.io.texts import FORMATS, Input, fingerprint
from polysem.model.model import Model
from polysem.workbench.store import WorkspaceDatabase

Item = TypeVar("Item")

ADDED = "added-texts"  # the folder for them in the store
METADATA = {f"metadata{suffix}" for suffix in SUFFIXES}


class UnknownColumns(PolysemError):
    """No column of a table is known to hold the text."""

    def __init__(self, table: Table) -> None:
        super().__init__(f"{table.path}: say which column has the text, and which the word")
        self.columns = table.columns


@dataclass
class Intake:
    """Files by their names in the project: those that can be read, and why the others cannot."""

    taken: dict[str, Path] = field(default_factory=dict)
    refused: dict[str, str] = field(default_factory=dict)


class Material:
    """The user's own files are only ever read. What is added is copied into the store."""

    def __init__(
        self,
        source: Path,
        store: WorkspaceDatabase,
        metadata: str | Path | None,
        language: str | None,
        model: Model,
        dictionary: Dictionary | None = None,
    ) -> None:
        self._dictionary = dictionary
        self.source, self._store, self.language, self._model = source, store, language, model
        self._metadata = existing(metadata).resolve() if metadata else None
        self._added = store.path.parent.resolve() / ADDED
        self.is_table = bool(self.aliases) or table_of(source, metadata) is not None
        self._read: tuple[str, Corpus] | None = None

    @property
    def aliases(self) -> Aliases:
        return dict(self._store.setting("columns", {}))

    def choose_columns(self, aliases: Aliases) -> None:
        checked_table(self.source, aliases)
        self._store.set_setting("columns", dict(aliases))
        self.is_table = True

    @property
    def removed(self) -> list[str]:
        return list(self._store.setting("removed", []))

    def added(self) -> dict[str, Path]:
        return _files_in(self._added)

    def files(self) -> dict[str, Path]:
        """By their names. An added one takes the place of the user's of that name."""
        if not self.source.is_dir():
            return {self.source.name: self.source} | self.added()
        database = self._store.path.resolve()
        is_apart = not self.source.is_relative_to(database.parent)
        apart = database.parent if is_apart else self._added
        return {
            name: file
            for name, file in _files_in(self.source).items()
            if not file.is_relative_to(apart) and not str(file).startswith(str(database))
        } | self.added()

    def revision(self) -> str:
        """It changes with anything that a search depends on. No file is read for it."""
        states = []
        for name, file in [*self.files().items(), ("", self._metadata)]:
            with suppress(OSError):
                if file and not _is_hidden(name):
                    state = file.stat()
                    states.append((name, state.st_size, state.st_mtime_ns, state.st_ino))
        return content_key(states, self.removed, self.aliases, self.language)

    def table(self, path: Path | None = None) -> Table:
        """The input, or another table, with the chosen columns if it has them."""
        if self.aliases:
            with suppress(PolysemError):
                return checked_table(path or self.source, self.aliases)
        return checked_table(path or self.source)

    def corpus(self) -> Corpus:
        """It is read again when the texts have changed."""
        revision = self.revision()
        if not self._read or self._read[0] != revision:
            self._read = None
            files = self.files()
            listing = self._metadata or self._listing(files)
            reader = Texts(self.source, listing, self.language, self._model, self._dictionary)
            texts = {name: file for name, file in files.items() if file != listing}
            reader.source = _ProjectInput(self.source, texts, set(self.removed))
            self._read = revision, _ProjectCorpus(self.source, reader)
        return self._read[1]

    def _listing(self, files: Mapping[str, Path]) -> Path | None:
        added = self.added()
        names = (name for name in files if "/" not in name or name in added)
        return next((files[name] for name in names if _is_metadata(name)), None)

    def add(self, paths: Iterable[str | Path]) -> Intake:
        if self.is_table:
            raise PolysemError("this project is a table, so it takes no texts: start a new project")
        found = intake(map(existing, paths), self.source.name)
        files = self.files()
        listing = self._metadata or self._listing(files)
        for name in [name for name in found.taken if _is_metadata(name)]:
            if listing and listing != files.get(name):
                del found.taken[name]
                found.refused[name] = (
                    f"the project's metadata is {listing.name}: add the rows there"
                )
        copy_files(found.taken, self._added)
        self.restore(found.taken)
        return found

    def remove(self, names: Iterable[str]) -> None:
        """An added file is deleted. Any other text is only set aside."""
        chosen, added = set(names), self.added()
        present = {text.labels["file"] for text in self.corpus().texts}
        if unknown := chosen - present - added.keys():
            raise PolysemError(f"the project has no text named {min(unknown)}")
        if not present - chosen:
            raise PolysemError("a project needs one text at least: add another first")
        for name in chosen & added.keys():
            added[name].unlink()
        aside = (chosen - added.keys()) | (chosen & self.files().keys())
        self._store.set_setting("removed", sorted({*self.removed, *aside}))

    def restore(self, names: Iterable[str]) -> None:
        self._store.set_setting("removed", sorted({*self.removed} - {*names}))


def checked_table(path: Path, aliases: Aliases = NO_ALIASES) -> Table:
    if not (table := table_of(path, None, aliases)):
        raise PolysemError(f"{path.name} is no table")
    if not table.column("text") and not has_hits(table):
        raise UnknownColumns(table)
    return table


def intake(paths: Iterable[Path], home: str = "") -> Intake:
    """Each file is read on trial. A folder named as `home` is that one, and no part of it."""
    files, found = dict[str, Path](), Intake()
    for path in paths:
        prefix = "" if path.name == home else f"{path.name}/"
        inside = {prefix + name: file for name, file in _files_in(path).items()}
        files |= inside if path.is_dir() else {path.name: path}
    for name, file in steps("read", files.items(), len(files)):
        if reason := "it is hidden" if _is_hidden(name) else _fault(file):
            found.refused[name] = reason
        else:
            found.taken[name] = file
    return found


def _fault(file: Path) -> str | None:
    try:
        if _is_metadata(file.name):
            Metadata(file)
        elif is_table(file):
            return "it is a table, which must come alone"
        elif not file.suffix:
            return f"its name has no extension; known are {FORMATS}"
        elif not any(text.text.strip() for text in read_collection(Input(file))):
            return "it has no text"
    except (PolysemError, OSError) as error:
        return str(error).replace(str(file), file.name)
    return None


def copy_files(files: Mapping[str, Path], folder: Path) -> None:
    """For the user alone to read."""
    folder.mkdir(0o700, parents=True, exist_ok=True)
    for name, file in files.items():
        with whole(folder / name) as partial:
            shutil.copyfile(file, partial)
            make_private(partial)


def _files_in(folder: Path) -> dict[str, Path]:
    files = (file for file in sorted(folder.rglob("*")) if file.is_symlink() or not file.is_dir())
    return {file.relative_to(folder).as_posix(): file for file in files}


def _is_hidden(name: str) -> bool:
    return any(part.startswith((".", "~$", "__MACOSX")) for part in PurePosixPath(name).parts)


def _is_metadata(name: str) -> bool:
    return PurePosixPath(name).name.lower() in METADATA


class _ProjectInput(Input):
    """Files from several places, as one folder."""

    def __init__(self, path: Path, files: Mapping[str, Path], removed: set[str]) -> None:
        super().__init__(path)
        self._files, self._removed = files, removed

    def content(self) -> list[object]:
        is_guarded = self.has_many or len(self._files) > 1
        return [
            (name, str(file), name in self._removed, fingerprint(file, name if is_guarded else ""))
            for name, file in self._files.items()
        ]

    def read(self, reader: Callable[[File, str], Iterable[Item]]) -> Iterator[Item]:
        def unless_removed(file: File, name: str) -> Iterable[Item]:
            if name not in self._removed:
                return reader(file, name)
            self._skipped[name] = "removed from the project"
            return []

        read = self._guarded if self.has_many or len(self._files) > 1 else self._file
        for name, file in self._files.items():
            if file.is_file():
                yield from read(file, name, unless_removed, 0)
            else:
                self._skipped[name] = "a link, or no longer there"
        if not self._read:
            found = "; ".join(self.account.lines()) or "it is empty"
            raise PolysemError(f"{self.path} holds no text: {found}; known are {FORMATS}")


class _ProjectCorpus(Corpus):
    def __init__(self, path: Path, reader: Texts) -> None:
        self.path = path
        self._read(reader)
