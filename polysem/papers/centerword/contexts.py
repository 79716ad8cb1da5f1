"""CENTERWORD contexts: windows around the targets' forms in a corpus, with the target hidden."""

import hashlib
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray
from pydantic import Field, NonNegativeInt, PositiveInt, model_validator

from polysem.core.params import Section
from polysem.core.use import Use
from polysem.text.forms import word_forms
from polysem.text.russian import CENTERWORD, is_word, normalize, tokenize
from polysem.text.word_index import WordIndex, sieve

Hit = tuple[int, str, str]  # a 64-bit hash of the passage, the target, and the context
Draw = TypeVar("Draw", int, NDArray[np.uint64])


class ContextParams(Section):
    section = "contexts"
    min_side: PositiveInt
    max_side: PositiveInt
    per_word: PositiveInt
    dev_size: PositiveInt
    seed: NonNegativeInt
    core: int = Field(ge=2)  # hits with the same words this far around are one passage
    quote: int = Field(ge=3)  # so many words in a row quote an evaluation context
    shortest_quote: int = Field(ge=3)  # a shorter one is a set phrase

    @model_validator(mode="after")
    def _ordered(self) -> "ContextParams":
        for low, high in [("min_side", "max_side"), ("shortest_quote", "quote")]:
            if getattr(self, low) > getattr(self, high):
                raise ValueError(f"{low} must not exceed {high}")
        return self


class HitFinder:
    """The targets are those of `evaluation`, and a hit that quotes one of its contexts is left."""

    def __init__(self, evaluation: Sequence[Use], params: ContextParams) -> None:
        self.params, self.owners = params, _form_owners({use.lemma for use in evaluation})
        self.forms = {word: word_forms(word) for word in self.owners.values()}
        self._sieve = sieve(self.owners)
        self._quotes = {
            gram
            for use in evaluation
            for gram in _quotes(use.text, params)
            if not self.owners.keys().isdisjoint(gram)
        }
        self._triples = {q[n : n + 3] for q in self._quotes for n in range(len(q) - 2)}

    def hits(self, book: str, floors: Mapping[str, int]) -> list[Hit]:
        """Without those whose hash is under their target's floor."""
        index, p = WordIndex(book), self.params
        places = np.flatnonzero(self._sieve.take(index.keys()))
        spans = map(slice, index.starts[places].tolist(), index.ends[places].tolist())
        forms = list(map(index.text.__getitem__, spans))
        places = places[list(map(self.owners.__contains__, forms))]
        forms = list(filter(self.owners.__contains__, forms))
        words, cores = (
            list(map(self.owners.__getitem__, forms)),
            index.around(places, p.core, p.core),
        )
        draws = np.fromiter(map(self.draw, forms, cores), np.uint64)
        rows = np.flatnonzero(draws >= np.array([floors.get(w, 0) for w in words], np.uint64))
        # Every quote holds three words, which are quick to look for.
        doubtful = [n for n in rows.tolist() if self._may_quote(cores[n].split())]
        nears = zip(doubtful, index.around(places[doubtful], p.quote, p.quote), strict=True)
        quotes = [n for n, near in nears if self.is_quote(near.split(), min(places[n], p.quote))]
        rows = np.setdiff1d(rows, np.array(quotes, np.intp))

        hits, (left, right) = (
            places[rows],
            (side.astype(np.intp) for side in self.sides(draws[rows])),
        )
        firsts, lasts = places.searchsorted(hits - left), places.searchsorted(hits + right, "right")
        windows = index.around(hits, left, right, signs=True)
        columns = draws[rows].tolist(), rows.tolist(), firsts.tolist(), lasts.tolist(), windows
        return [
            (draw, words[n], _hidden(window, self.forms[words[n]].intersection(forms[first:last])))
            for draw, n, first, last, window in zip(*columns, strict=True)
        ]

    def draw(self, form: str, core: str) -> int:
        passage = f"{self.params.seed} {form} {core}"
        return int.from_bytes(hashlib.blake2b(passage.encode(), digest_size=8).digest())

    def sides(self, draw: Draw) -> tuple[Draw, Draw]:
        least, sizes = self.params.min_side, self.params.max_side - self.params.min_side + 1
        return least + draw // sizes % sizes, least + draw % sizes

    def _may_quote(self, core: list[str]) -> bool:
        return not self._triples.isdisjoint(zip(core, core[1:], core[2:], strict=False))

    def is_quote(self, words: list[str], hit: int) -> bool:
        return any(
            tuple(words[start : start + size]) in self._quotes
            for size in range(self.params.shortest_quote, self.params.quote + 1)
            for start in range(max(hit - size + 1, 0), hit + 1)
        )


def _hidden(window: str, forms: Iterable[str]) -> str:
    window = f" {window} "
    for form in forms:
        while f" {form} " in window:  # two in a row share a space
            window = window.replace(f" {form} ", f" {CENTERWORD} ")
    return window[1:-1]


def _form_owners(targets: set[str]) -> dict[str, str]:
    """A form that two targets share goes to the one spelt so, or else to the first in order."""
    owners = {form: word for word in sorted(targets, reverse=True) for form in word_forms(word)}
    return owners | {normalize(word).strip(): word for word in sorted(targets)}


def _quotes(text: str, p: ContextParams) -> Iterator[tuple[str, ...]]:
    words = [token for token in tokenize(text) if is_word(token)]
    size = max(min(p.quote, len(words)), p.shortest_quote)
    return (tuple(words[start : start + size]) for start in range(len(words) - size + 1))
