"""A collection's indexed texts: from its files, or from the cache if none of those has changed."""

import json
import sys
import warnings
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass, field
from functools import cache as once
from functools import lru_cache
from pathlib import Path
from typing import IO, Any

import numpy as np

from polysem.core import cache
from polysem.core.account import Account, Omission
from polysem.core.errors import PolysemWarning
from polysem.core.keys import content_key
from polysem.core.progress import steps
from polysem.corpus.index import (
    HIT_COLUMNS,
    FormIndex,
    IndexedText,
    StoredFormIndex,
    StoredText,
    folder_of,
)
from polysem.dictionaries.dictionary import Dictionary, favoured_by
from polysem.io.collection import Metadata, read_collection
from polysem.io.limits import MOST_WORDS
from polysem.io.notices import noting, warn
from polysem.io.tables import ROLES, Row
from polysem.io.texts import Input
from polysem.model.model import Model
from polysem.text.languages import ENGLISH, cell_code, detect

SHORT = 1000  # characters; a longer text shows its language without hints


@dataclass
class _Contents:
    """Of a stored collection. Each text has its file, metadata, language and parts' sizes."""

    hints: list[str]
    texts: list[tuple[str, Row, str, list[int]]] = field(default_factory=list)
    detected: dict[str, str] = field(default_factory=dict)  # the language of each short text
    warnings: list[str] = field(default_factory=list)
    wordnet: str | None = None  # which lemmatises English
    files: int = 0
    omissions: list[dict[str, Any]] = field(default_factory=list)


class Texts:
    """Each is read in `language`, or in that of its metadata, or in the detected one.

    The detector favours the language of `dictionary`.
    """

    def __init__(
        self,
        path: Path,
        metadata: Path | None,
        language: str | None,
        model: Model,
        dictionary: Dictionary | None = None,
    ) -> None:
        listing = metadata or Metadata.beside(path)
        self.source, self._metadata = Input(path, [listing]), listing and Metadata(listing)
        self._language, self._model, self._favoured = language, model, favoured_by(dictionary)
        self._contents, self._unlisted = _Contents([]), list[str]()

    @property
    def account(self) -> Account:
        """Of the files and their metadata, once `read` has ended."""
        omissions = [Omission(**omission) for omission in self._contents.omissions]
        account = Account(Counter(file=self._contents.files), omissions)
        if self._metadata:
            account.add(self._metadata.account)
        return account

    def read(self, hints: Sequence[str] = ()) -> Iterator[IndexedText]:
        """`hints` are words that help to tell a short text's language."""
        self._contents = _Contents(list(hints[:5]))
        if self.source.path.is_dir() or self.source.path.is_file():
            yield from self._cached()
        else:  # a pipe is read once
            yield from self._from_files({})
        if self._metadata and (unlisted := self._unlisted):
            message = (
                f"{self._metadata.path} lacks {len(unlisted)} of the texts, such as {unlisted[0]}"
            )
            warnings.warn(message, PolysemWarning, stacklevel=2)

    def _key(self) -> str:
        table = self._metadata and self._metadata.content()
        return content_key(_software(), self.source.content(), table)

    def _cached(self) -> Iterator[IndexedText]:
        """A collection has one entry a language, so an edit leaves no old copy behind."""
        language = self._language or list(self._favoured.items())
        place = type(self.source).__name__, str(self.source.path.resolve()), language
        path, key = cache.entry("corpora", content_key(place)), self._key()
        with cache.recorded(path, key) as found:
            if found:
                arrays, stream = found
                contents = _Contents(**json.loads(arrays["contents"].tobytes()))
                if self._serves(contents):
                    self._contents = contents
                    yield from self._from_cache(arrays, stream)
                    return
        yield from self._into_cache(path, key)

    def _serves(self, stored: _Contents) -> bool:
        """Other hints, or another model's WordNet, may give another index of the same files."""
        hints, short = self._contents.hints, stored.detected.items()
        return stored.wordnet == self._wordnet(stored) and (
            hints == stored.hints
            or all(detect([*hints, text], self._favoured) == code for text, code in short)
        )

    def _wordnet(self, contents: _Contents) -> str | None:
        if all(code != ENGLISH for _, _, code, _ in contents.texts):
            return None
        return content_key(sorted(filter(Path.is_file, self._model.wordnet_folder().iterdir())))

    def _from_cache(self, arrays: cache.Arrays, stream: IO[bytes]) -> Iterator[IndexedText]:
        for message in self._contents.warnings:
            warn(message)
        vocabulary = once(lambda code: StoredFormIndex(self._model.morphology(code), arrays, code))
        for file, metadata, code, sizes in steps("read", self._contents.texts):
            labels = self._labels(file, metadata)
            self._stated(labels)  # for its warning
            yield StoredText(list(map(stream.read, sizes)), labels, vocabulary(code))

    def _into_cache(self, path: Path, key: str) -> Iterator[IndexedText]:
        contents, vocabularies, words = self._contents, dict[str, FormIndex](), 0
        with cache.Recording(path) as recording:
            for text in self._from_files(vocabularies):
                if (words := words + len(text.numbers)) > MOST_WORDS:
                    recording.close()
                else:
                    contents.texts[-1][-1].extend(map(recording.add, text.parts()))
                yield text
            if recording.is_open and key == self._key():  # no file was edited meanwhile
                contents.wordnet = self._wordnet(contents)
                arrays = {"contents": np.frombuffer(json.dumps(vars(contents)).encode(), np.uint8)}
                for code, vocabulary in vocabularies.items():
                    arrays |= vocabulary.arrays(code)
                recording.keep(key, arrays)

    def _from_files(self, vocabularies: dict[str, FormIndex]) -> Iterator[IndexedText]:
        contents, detected = self._contents, lru_cache(maxsize=1)(self._detected)
        for text in noting(read_collection(self.source), contents.warnings):
            labels = self._labels(text.file, text.metadata)
            code = self._stated(labels) or detected(text.whole)
            if code not in vocabularies:
                vocabularies[code] = FormIndex(self._model.morphology(code))
            contents.texts.append((text.file, text.metadata, code, []))
            yield IndexedText(text.text, labels, vocabularies[code])
        account = self.source.account
        contents.files = account.read["file"]
        contents.omissions = [asdict(omission) for omission in account.omissions]

    def _labels(self, file: str, metadata: Row) -> Row:
        listed = self._metadata.of(file) if self._metadata else {}
        self._unlisted += [file] * (listed is None)
        return {"file": file, "folder": folder_of(file)} | _renamed(metadata, listed or {})

    def _stated(self, labels: Row) -> str | None:
        stated = (value for name, value in labels.items() if name.lower() in ROLES["language"])
        return self._language or cell_code(next(stated, None))

    def _detected(self, text: str) -> str:
        if len(text) > SHORT:
            return detect([text], self._favoured)
        language = detect([*self._contents.hints, text], self._favoured)
        return self._contents.detected.setdefault(text, language)


@once
def _software() -> str:
    """polysem's code, and the versions of Python and of every library, which their folders name."""
    libraries = {found.name for place in sys.path for found in Path(place).glob("*.*-info")}
    code = sorted(Path(__file__).parents[1].rglob("*.py"))
    return content_key(sys.version, sorted(libraries), code)


def _renamed(metadata: Row, listed: Row) -> Row:
    """The table overrides a book's own metadata. Neither takes the name of a hit's column."""
    taken, names = {*HIT_COLUMNS, "folder"}, {name.lower() for name in listed}
    merged = {k: v for k, v in metadata.items() if k not in names} | listed
    return {f"text_{k}" if k.lower() in taken else _spelt(k): v for k, v in merged.items()}


def _spelt(name: str) -> str:
    return name.lower() if name.lower() in ("author", "title", "genre", "date") else name
