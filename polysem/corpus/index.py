"""Texts with a number for each word form, so that any word is found without reading them again."""

import re
import zlib
from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cached_property, lru_cache
from itertools import chain, count, islice
from pathlib import PurePosixPath
from typing import Any

import numpy as np
from numpy.typing import NDArray

from polysem.core.cache import Arrays
from polysem.io.tables import Row
from polysem.text.codes import CODEC
from polysem.text.morphology import Morphology
from polysem.text.typography import Cleaned, Span

HIT_COLUMNS = ["line", "start", "end", "form", "word", "positions", "context"]
PART = 2_000_000  # characters that are split at once, which takes many times their memory
UTF8 = "utf-8", "surrogatepass"


class FormIndex:
    """A number for each word form that the texts of one language have."""

    def __init__(self, forms: Morphology) -> None:
        self.forms, self.numbers = forms, defaultdict[bytes, int](count().__next__)
        self._by_key: dict[str, tuple[int, ...]] = {}  # lists would keep the collector busy
        self._keyed, self._spellings = 0, list[str]()
        self._is_form = lru_cache(maxsize=100_000)(forms.is_form)

    @property
    def size(self) -> int:
        return len(self.numbers)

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
        numbers = set(self._with_keys(self.forms.word_keys(word)))
        return [number for number in numbers if self._is_form(self._spellings[number], word)]

    def _with_keys(self, keys: Iterable[str]) -> Iterable[int]:
        self._add_keys()
        return (number for key in keys for number in self._by_key.get(key, ()))

    def _add_keys(self) -> None:
        if self._keyed < len(self.numbers):
            self._spellings += self.spellings(self._keyed)
            for number, form in enumerate(self._spellings[self._keyed :], self._keyed):
                for key in self.forms.form_keys(form):
                    self._by_key[key] = (*self._by_key.get(key, ()), number)
            self._keyed = len(self.numbers)

    def arrays(self, name: str) -> Arrays:
        """What a `StoredFormIndex` is made from."""
        self._add_keys()
        hashes = _hashes(self._by_key).repeat(list(map(len, self._by_key.values())))
        numbers = np.fromiter(chain.from_iterable(self._by_key.values()), np.int32)
        order = hashes.argsort()
        return {
            f"{name} forms": np.frombuffer(" ".join(self._spellings).encode(*UTF8), np.uint8),
            f"{name} hashes": hashes[order],
            f"{name} numbers": numbers[order],
        }


class StoredFormIndex(FormIndex):
    """It finds a key by its hash. `is_form` refuses the forms of another key with that hash."""

    def __init__(self, forms: Morphology, arrays: Arrays, name: str) -> None:
        super().__init__(forms)
        joined = str(arrays[f"{name} forms"].data, *UTF8)
        self._spellings = joined.split(" ") if joined else []
        self._hashes, self._numbers = arrays[f"{name} hashes"], arrays[f"{name} numbers"]
        self._found = lru_cache(maxsize=4096)(super().of)

    @property
    def size(self) -> int:
        return len(self._spellings)

    def spellings(self, first: int = 0) -> list[str]:
        return self._spellings[first:]

    def of(self, word: str) -> list[int]:
        return self._found(word)

    def _with_keys(self, keys: Iterable[str]) -> Iterable[int]:
        wanted, place = _hashes(keys), self._hashes.searchsorted
        ranges = map(slice, place(wanted).tolist(), place(wanted, "right").tolist())
        return (number for part in ranges for number in self._numbers[part].tolist())


def _hashes(keys: Iterable[str]) -> NDArray[np.uint32]:
    return np.fromiter((zlib.crc32(key.encode(*UTF8)) for key in keys), np.uint32)


class IndexedText:
    def __init__(self, text: str, labels: Row, vocabulary: FormIndex) -> None:
        self._text: str | bytes = text
        self.labels, self.vocabulary = labels, vocabulary
        self.numbers, self._starts, self._sizes = vocabulary.read(self._clean.text)
        self._is_clean = self._clean.text == text

    @property
    def typed(self) -> str:
        """A stored text is decoded only if it has a hit."""
        if isinstance(text := self._text, bytes):
            self._text = text = text.decode(*UTF8)
        return text

    @cached_property
    def _clean(self) -> Cleaned:
        return self.vocabulary.forms.cleaned(self.typed)

    @cached_property
    def _line_ends(self) -> NDArray[np.int32]:
        return np.array([match.end() for match in re.finditer(r"\r\n?|\n", self.typed)], np.int32)

    def parts(self) -> list[bytes]:
        """What a `StoredText` is made from."""
        arrays = self.numbers, self._starts, self._line_ends, self._sizes
        return [self.typed.encode(*UTF8), bytes([self._is_clean]), *(a.tobytes() for a in arrays)]

    def find(self, words: Sequence[str]) -> dict[str, Sequence[Span]]:
        """Where those of the words that it has may stand, as spans of the text as typed."""
        forms, single, found = self.vocabulary.forms, {}, dict[str, Sequence[Span]]()
        for word in words:
            if (parts := forms.parts(word)) == [word]:
                single[word] = self.vocabulary.of(word)
            elif all(map(self._has, parts)):
                found[word] = forms.spans(self.typed, word)
        is_wanted = np.zeros(self.vocabulary.size, bool)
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
        span = self._clean_span(place)
        return span if self._is_clean else self._clean.as_typed(span)

    def _clean_span(self, place: int) -> Span:
        return int(self._starts[place]), int(self._starts[place]) + int(self._sizes[place])

    def _apart(self, word: str) -> NDArray[np.intp]:
        """The places of a particle verb's verb, where its particle is near."""
        forms = self.vocabulary.forms
        if not (parts := forms.parted(word)):
            return np.empty(0, np.intp)
        places = np.flatnonzero(np.isin(self.numbers, self.vocabulary.of(parts[1])))
        spans = map(self._clean_span, places.tolist())
        near = (forms.particles_near(self._clean.text, span) for span in spans)
        return places[np.fromiter((parts[0] in particles for particles in near), bool)]

    def _has(self, word: str) -> bool:
        return bool(np.isin(self.numbers, self.vocabulary.of(word)).any())

    def lines(self, offsets: Sequence[int]) -> list[int]:
        return list((np.searchsorted(self._line_ends, offsets, "right") + 1).tolist())


class StoredText(IndexedText):
    def __init__(self, parts: Sequence[bytes], labels: Row, vocabulary: FormIndex) -> None:
        self._text, is_clean, *wide, sizes = parts
        self.labels, self.vocabulary = labels, vocabulary
        self.numbers, self._starts, self._line_ends = (np.frombuffer(x, np.int32) for x in wide)
        self._sizes, self._is_clean = np.frombuffer(sizes, np.uint8), any(is_clean)


class _Spans(Sequence[Span]):
    """Each is worked out when it is asked for: a sample needs few of a common word's."""

    def __init__(self, text: IndexedText, places: NDArray[np.intp]) -> None:
        self._text, self._places = text, places

    def __len__(self) -> int:
        return len(self._places)

    def __getitem__(self, number: Any) -> Any:
        return self._text.span(self._places[number])


def folder_of(file: str) -> str:
    """A zip file is no folder here, or each zipped book would be a group of its own."""
    path = PurePosixPath(file.replace("\\", "/")).parent
    return "/".join(part for part in path.parts if not part.lower().endswith(".zip")) or "."
