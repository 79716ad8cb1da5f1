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

from polysem.core import cache
from polysem.core.files import whole
from polysem.core.params import Section
from polysem.core.passes import Pace, rest_of
from polysem.text.russian import tokenize
from polysem.text.word_index import WordIndex


class StatisticsParams(Section):
    section = "statistics"
    document_words: PositiveInt
    min_documents: PositiveInt


@dataclass
class WordStatistics:
    documents: int
    frequency: dict[str, int]  # the number of documents that hold the word

    @classmethod
    def count(cls, documents: Iterable[Iterable[str]]) -> Self:
        total = 0
        frequency: Counter[str] = Counter()
        for words in documents:
            frequency.update(set(words))
            total += 1
        return cls(total, dict(sorted(frequency.items())))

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


def count_books(books: Iterable[str], params: StatisticsParams, state: Path) -> WordStatistics:
    """With `word_runs` as the documents. A later call goes on from the file `state`."""
    done, total, frequency, pace = 0, 0, Counter[str](), Pace()
    if kept := cache.read(state):
        done, total = kept[0]["done"].tolist()
        words = kept[0]["words"].tobytes().decode().split()
        frequency.update(dict(zip(words, kept[0]["counts"].tolist(), strict=True)))
    for number, book in enumerate(rest_of(books, done), done + 1):
        words, places = WordIndex(book).numbered()
        places = places[np.array(list(map(str.isalpha, words)), bool)[places]]
        documents = np.arange(len(places)) // params.document_words
        pairs = np.sort(documents * len(words) + places)
        counts = np.bincount(pairs[np.diff(pairs, prepend=-1) > 0] % len(words), None, len(words))
        frequency.update(dict(zip(words, counts.tolist(), strict=True)))
        total += -(-len(places) // params.document_words)
        if pace.is_due:
            with pace.saving():
                arrays = {
                    "done": np.array([number, total]),
                    "words": np.frombuffer(" ".join(frequency).encode(), np.uint8),
                    "counts": np.fromiter(frequency.values(), np.int64),
                }
                cache.write(state, arrays)
    common = sorted(word for word, n in frequency.items() if n >= params.min_documents)
    return WordStatistics(total, {word: frequency[word] for word in common})
