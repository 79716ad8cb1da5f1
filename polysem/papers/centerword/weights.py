"""The weights of context words, and the context vectors that they make."""

from array import array
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Self

import numpy as np
from gensim.models import KeyedVectors
from numpy.typing import NDArray
from pydantic import PositiveFloat, PositiveInt
from safetensors.numpy import load_file, save
from scipy.sparse import csr_array

from polysem.core.files import whole
from polysem.core.params import Section
from polysem.papers.centerword.statistics import WordStatistics
from polysem.text.russian import CENTERWORD

Floats = NDArray[np.float32]

SLICE = 4096  # contexts, so that no double-precision copy of all of them is made
POWERS = ("tfidf", "chi2", "attention")


@dataclass(frozen=True)
class Weighting:
    """The powers of the three word weights, and each part's share. The sum has what is left."""

    tfidf: float = 0
    chi2: float = 0
    attention: float = 0
    shares: tuple[tuple[str, float], ...] = ()

    @classmethod
    def of(cls, tfidf: float = 0, chi2: float = 0, attention: float = 0, **shares: float) -> Self:
        return cls(tfidf, chi2, attention, tuple(pair for pair in shares.items() if pair[1]))

    def flat(self) -> dict[str, float]:
        return {name: getattr(self, name) for name in POWERS} | dict(self.shares)


class WeightParams(Section):
    section = "weights"
    max_idf: PositiveFloat
    count_repeats: bool
    side: PositiveInt  # tokens that `polysem induce` reads on each side of the target


@dataclass(frozen=True)
class Bags:
    """The contexts of one target word. An item is one distinct word of one context."""

    context: NDArray[np.int64]  # [item]
    word: NDArray[np.int64]  # [item]: a row of `embeddings`
    tfidf: Floats  # [item]
    chi2: Floats  # [item]
    attention: Floats  # [item]
    embeddings: Floats  # [word, width]
    size: int  # the number of contexts
    parts: dict[str, Floats]  # [context, width]

    def vectors(self, weighting: Weighting) -> Floats:
        """For each context, the weighted sum and the parts, normalised, side by side."""
        first = self._slice(0, weighting)
        vectors = np.empty((self.size, first.shape[1]), np.float32)
        for start in range(0, self.size, SLICE):
            vectors[start : start + SLICE] = self._slice(start, weighting) if start else first
        return vectors

    def _slice(self, start: int, weighting: Weighting) -> NDArray[np.float64]:
        items = slice(*np.searchsorted(self.context, [start, start + SLICE]))
        weights = (
            self.tfidf[items].astype(np.float64) ** weighting.tfidf
            * self.chi2[items] ** weighting.chi2
            * self.attention[items] ** weighting.attention
        )
        places = self.context[items] - start, self.word[items]
        shape = min(SLICE, self.size - start), len(self.embeddings)
        sums = csr_array((weights, places), shape=shape) @ self.embeddings
        parts = [(share, self.parts[n][start : start + SLICE]) for n, share in weighting.shares]
        parts.insert(0, (1 - sum(share for share, _ in parts), sums))
        return np.hstack([share**0.5 * _unit(part) for share, part in parts if share > 1e-9])


def _unit(vectors: NDArray[Any]) -> NDArray[np.float64]:
    lengths = np.linalg.norm(vectors, axis=1, keepdims=True).astype(np.float64)
    return vectors / np.where(lengths > 0, lengths, 1)


@dataclass
class Weigher:
    vectors: KeyedVectors
    corpus: WordStatistics
    background: WordStatistics  # of many words' contexts, from `content_words`
    params: WeightParams

    def bags(
        self,
        contexts: Sequence[list[str]],
        attention: Sequence[Floats],
        parts: dict[str, Floats],
        in_background: bool = False,
    ) -> Bags:
        """`in_background` says that the background's counts include these very contexts."""
        rows: dict[str, int] = {}
        places, tokens_weights = array("q"), array("f")  # not lists: there may be millions
        for number, (tokens, weights) in enumerate(zip(contexts, attention, strict=True)):
            kept = content_words(tokens, self.vectors)
            for token, weight in zip(tokens, weights.tolist(), strict=True):
                if token in kept:
                    places.append(number << 32 | rows.setdefault(token, len(rows)))
                    tokens_weights.append(weight)
        items, item, repeats = np.unique(places, return_inverse=True, return_counts=True)
        context, word = np.divmod(items, 1 << 32)

        idf = np.log((self.corpus.documents + 2) / (self.corpus.of(rows) + 1))
        tf = repeats if self.params.count_repeats else 1
        near, counted = np.bincount(word), int(in_background)
        far, far_total = (
            self.background.of(rows) - counted * near,
            self.background.total - counted * len(word),
        )
        return Bags(
            context,
            word,
            (tf * idf.clip(max=self.params.max_idf)[word]).astype(np.float32),
            chi_squared(near, len(word), far, far_total)[word].astype(np.float32),
            np.bincount(item, tokens_weights).astype(np.float32),
            self.vectors.vectors[[self.vectors.get_index(w) for w in rows]].astype(np.float32),
            len(contexts),
            parts,
        )


def content_words(tokens: Iterable[str], vectors: KeyedVectors) -> set[str]:
    """All but the target, punctuation, numbers and words without a vector."""
    return {
        token for token in tokens if token != CENTERWORD and token.isalpha() and token in vectors
    }


def chi_squared(near: Any, near_total: float, far: Any, far_total: float) -> NDArray[np.float64]:
    """Pearson's statistic for a word's count near the target against its count elsewhere."""
    total, word_total = near_total + far_total, near + far
    spread = word_total * np.maximum(total - word_total, 1) * max(near_total, 1) * max(far_total, 1)
    return total * (near * float(far_total) - far * float(near_total)) ** 2 / spread


def save_bags(path: Path, bags: dict[str, Bags]) -> None:
    arrays: dict[str, NDArray[Any]] = {}
    for word, bag in bags.items():
        fields = vars(bag) | {"size": np.array([bag.size])}
        arrays |= {f"{word}/{name}": values for name, values in fields.items() if name != "parts"}
        arrays |= {f"{word}/.{name}": values for name, values in bag.parts.items()}
    with whole(path) as partial:
        partial.write_bytes(save(arrays))


def load_bags(path: Path) -> dict[str, Bags]:
    words: dict[str, dict[str, Any]] = defaultdict(lambda: {"parts": {}})
    for key, values in sorted(load_file(path).items()):
        word, _, name = key.rpartition("/")
        if name.startswith("."):
            words[word]["parts"][name[1:]] = values
        else:
            words[word][name] = values.item() if name == "size" else values
    return {word: Bags(**arrays) for word, arrays in words.items()}
