"""Document frequencies: of the corpus for idf, and of other words' contexts for chi-squared."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Self

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq
from numpy.typing import NDArray
from pydantic import PositiveInt

from polysem.core.files import whole
from polysem.core.params import Section
from polysem.text.russian import tokenize


class StatisticsParams(Section):
    section = "statistics"
    document_words: PositiveInt
    min_documents: PositiveInt


@dataclass
class WordStatistics:
    documents: int
    frequency: dict[str, int]  # the number of documents that hold the word

    @classmethod
    def count(cls, documents: Iterable[Iterable[str]], min_documents: int = 1) -> Self:
        total = 0
        frequency: Counter[str] = Counter()
        for words in documents:
            frequency.update(set(words))
            total += 1
        return cls(total, {word: n for word, n in sorted(frequency.items()) if n >= min_documents})

    @cached_property
    def total(self) -> int:
        return sum(self.frequency.values())

    def of(self, words: Iterable[str]) -> NDArray[np.float64]:
        return np.array([self.frequency.get(word, 0) for word in words], dtype=np.float64)

    def save(self, path: Path) -> None:
        columns = {"word": list(self.frequency), "documents": list(self.frequency.values())}
        table = pa.table(columns, metadata={"documents": str(self.documents)})
        with whole(path) as partial:
            pq.write_table(table, partial, compression="zstd")

    @classmethod
    def load(cls, path: Path) -> Self:
        table = pq.read_table(path)
        frequency = dict(zip(*table.to_pydict().values(), strict=True))
        return cls(int(table.schema.metadata[b"documents"]), frequency)


def word_runs(books: Iterable[str], size: int) -> Iterator[list[str]]:
    """Books cut into runs of `size` words, since they mark paragraphs in too many ways."""
    for book in books:
        words = list(filter(str.isalpha, tokenize(book)))
        yield from (words[start : start + size] for start in range(0, len(words), size))
