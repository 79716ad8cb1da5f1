"""Texts with a number for each word form, so that any word is found without reading them again."""

import re
import warnings
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from itertools import chain, count, islice
from pathlib import Path, PurePosixPath
from typing import Any

import numpy as np
from numpy.typing import NDArray

from polysem.core.account import Account
from polysem.core.errors import PolysemWarning
from polysem.io.collection import Metadata, read_collection
from polysem.io.tables import ROLES, Row
from polysem.io.texts import Input
from polysem.text.codes import CODEC
from polysem.text.languages import cell_code, detect
from polysem.text.morphology import Morphology
from polysem.text.typography import Span

HIT_COLUMNS = ["line", "start", "end", "form", "word", "positions", "context"]
PART = 2_000_000  # characters that are split at once, which takes many times their memory
Forms = Callable[[str], Morphology]


class FormIndex:
    """A number for each word form that the texts of one language have."""

    def __init__(self, forms: Morphology) -> None:
        self.forms, self.numbers = forms, defaultdict[bytes, int](count().__next__)
        self._by_key: dict[str, tuple[int, ...]] = {}  # lists would keep the collector busy
        self._keyed, self._spellings = 0, list[str]()
        self._is_form = lru_cache(maxsize=100_000)(forms.is_form)

    def read(self, text: str) -> tuple[NDArray[np.int32], NDArray[np.int32], NDArray[np.uint8]]:
        """Each word's number, its offset and its length."""
        numbers, starts, done = [np.empty(0, np.int32)], [np.empty(0, np.int32)], 0
        sizes = [np.empty(0, np.uint8)]
        while done < len(text):
            end = text.find(" ", done + PART) + 1 or len(text)
            words, places, firsts, lasts = self.forms.numbered(text[done:end])
            numbers.append(np.fromiter(map(self.numbers.__getitem__, words), np.int32)[places])
            starts.append((done + firsts).astype(np.int32))
            sizes.append((lasts - firsts).clip(max=255).astype(np.uint8))
            done = end
        return np.concatenate(numbers), np.concatenate(starts), np.concatenate(sizes)

    def spellings(self, first: int = 0) -> list[str]:
        """The forms, from that number on."""
        newest = list(islice(reversed(self.numbers), len(self.numbers) - first))
        joined = " ".encode(*CODEC).join(newest[::-1]).decode(*CODEC)
        return joined.split(" ") if joined else []

    def of(self, word: str) -> list[int]:
        """The numbers of a word's forms."""
        if self._keyed < len(self.numbers):
            self._spellings += self.spellings(self._keyed)
            for number, form in enumerate(self._spellings[self._keyed :], self._keyed):
                for key in self.forms.form_keys(form):
                    self._by_key[key] = (*self._by_key.get(key, ()), number)
            self._keyed = len(self.numbers)
        numbers = {n for key in self.forms.word_keys(word) for n in self._by_key.get(key, [])}
        return [number for number in numbers if self._is_form(self._spellings[number], word)]


class IndexedText:
    def __init__(self, text: str, labels: Row, vocabulary: FormIndex) -> None:
        self.labels, self.vocabulary, self.clean = (
            labels,
            vocabulary,
            vocabulary.forms.cleaned(text),
        )
        self.numbers, self._starts, self._sizes = vocabulary.read(self.clean.text)

    def find(self, words: Sequence[str]) -> dict[str, Sequence[Span]]:
        """Where those of the words that it has may stand, as spans of the text as typed."""
        forms, single, found = self.vocabulary.forms, {}, dict[str, Sequence[Span]]()
        for word in words:
            if (parts := forms.parts(word)) == [word]:
                single[word] = self.vocabulary.of(word)
            elif all(map(self._has, parts)):
                found[word] = forms.spans(self.clean.typed, word)
        is_wanted = np.zeros(len(self.vocabulary.numbers), bool)
        is_wanted[list(chain(*single.values()))] = True
        places = np.flatnonzero(is_wanted[self.numbers])
        places = places[self.numbers[places].argsort(kind="stable")]
        numbers = self.numbers[places]
        for word, wanted in single.items():
            ranges = zip(
                numbers.searchsorted(wanted), numbers.searchsorted(wanted, "right"), strict=True
            )
            hits = [places[first:last] for first, last in ranges if last > first]
            hits += [apart] if len(apart := self._apart(word)) else []
            found[word] = _Spans(self, np.unique(np.concatenate(hits))) if hits else []
        return {word: found[word] for word in words if found.get(word)}

    def span(self, place: int) -> Span:
        """Of the word at this place among the text's words."""
        return self.clean.as_typed(self._clean_span(place))

    def _clean_span(self, place: int) -> Span:
        return int(self._starts[place]), int(self._starts[place]) + int(self._sizes[place])

    def _apart(self, word: str) -> NDArray[np.intp]:
        """The places of a particle verb's verb, where its particle is near."""
        forms = self.vocabulary.forms
        if not (parts := forms.parted(word)):
            return np.empty(0, np.intp)
        places = np.flatnonzero(np.isin(self.numbers, self.vocabulary.of(parts[1])))
        near = (forms.particles_near(self.clean.text, self._clean_span(n)) for n in places.tolist())
        return places[np.fromiter((parts[0] in particles for particles in near), bool)]

    def _has(self, word: str) -> bool:
        return bool(np.isin(self.numbers, self.vocabulary.of(word)).any())

    def lines(self, offsets: Sequence[int]) -> list[int]:
        ends = [match.end() for match in re.finditer(r"\r\n?|\n", self.clean.typed)]
        return list((np.searchsorted(ends, offsets, "right") + 1).tolist())


class _Spans(Sequence[Span]):
    """Each is worked out when it is asked for: a sample needs few of a common word's."""

    def __init__(self, text: IndexedText, places: NDArray[np.intp]) -> None:
        self._text, self._places = text, places

    def __len__(self) -> int:
        return len(self._places)

    def __getitem__(self, number: Any) -> Any:
        return self._text.span(self._places[number])


class Texts:
    """Each is read in `language`, or in that of its metadata, or in the detected one."""

    def __init__(
        self, path: Path, metadata: Path | None, language: str | None, forms: Forms
    ) -> None:
        listing = metadata or Metadata.beside(path)
        self.source, self._metadata = Input(path, [listing]), listing and Metadata(listing)
        self._language, self._forms = language, forms
        self._vocabularies: dict[str, FormIndex] = {}

    @property
    def account(self) -> Account:
        """Of the files and their metadata. It is whole once `read` has ended."""
        account = self.source.account
        if self._metadata:
            account.add(self._metadata.account)
        return account

    def read(self, hints: Sequence[str] = ()) -> Iterator[IndexedText]:
        """`hints` are words that help to tell a short text's language."""
        unlisted = []
        detected = lru_cache(maxsize=1)(lambda text: detect([*hints[:5], text]))
        for text in read_collection(self.source):
            listed = self._metadata.of(text.file) if self._metadata else {}
            unlisted += [text.file] * (listed is None)
            labels = {"file": text.file, "folder": folder_of(text.file)}
            labels |= _renamed(text.metadata, listed or {})
            stated = (value for name, value in labels.items() if name.lower() in ROLES["language"])
            code = self._language or cell_code(next(stated, None)) or detected(text.whole)
            if code not in self._vocabularies:
                self._vocabularies[code] = FormIndex(self._forms(code))
            yield IndexedText(text.text, labels, self._vocabularies[code])
        if self._metadata and unlisted:
            message = (
                f"{self._metadata.path} lacks {len(unlisted)} of the texts, such as {unlisted[0]}"
            )
            warnings.warn(message, PolysemWarning, stacklevel=2)


def folder_of(file: str) -> str:
    """A zip file is no folder here, or each zipped book would be a group of its own."""
    path = PurePosixPath(file.replace("\\", "/")).parent
    return "/".join(part for part in path.parts if not part.lower().endswith(".zip")) or "."


def _renamed(metadata: Row, listed: Row) -> Row:
    """The table overrides a book's own metadata. Neither takes the name of a hit's column."""
    taken, names = {*HIT_COLUMNS, "folder"}, {name.lower() for name in listed}
    merged = {k: v for k, v in metadata.items() if k not in names} | listed
    return {f"text_{k}" if k.lower() in taken else _spelt(k): v for k, v in merged.items()}


def _spelt(name: str) -> str:
    return name.lower() if name.lower() in ("author", "title", "genre", "date") else name
