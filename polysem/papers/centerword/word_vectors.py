"""Static word vectors as gensim's `KeyedVectors`, keyed by normalised spelling."""

import zlib
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal

import numpy as np
from gensim.models import KeyedVectors, Word2Vec
from numpy.typing import NDArray
from pydantic import Field, NonNegativeInt, PositiveInt

from polysem.core.errors import PolysemError
from polysem.core.files import read_json, write_json
from polysem.core.params import Group, Section
from polysem.datasets.navec import read_navec
from polysem.io.corpus import read_books
from polysem.papers.centerword.statistics import word_runs
from polysem.text.russian import normalize


class Word2VecParams(Group):
    fraction: float = Field(gt=0, le=1)
    width: PositiveInt
    window: PositiveInt
    min_count: PositiveInt
    epochs: PositiveInt
    seed: NonNegativeInt


class WordVectorParams(Section):
    section = "word_vectors"
    format: Literal["navec", "word2vec_binary", "word2vec_text", "corpus"]
    path: str
    limit: PositiveInt | None
    train: Word2VecParams


def build_word_vectors(params: WordVectorParams) -> KeyedVectors:
    path = Path(params.path)
    if params.format == "navec":
        return from_navec(path)
    table = _train(path, params.train) if params.format == "corpus" else _read(path, params)
    return _normalized(table.index_to_key, table.vectors)


def from_navec(path: Path) -> KeyedVectors:
    return _normalized(*read_navec(path))


def save_word_vectors(folder: Path, table: KeyedVectors) -> None:
    write_json(folder / "words.json", table.index_to_key)
    np.save(folder / "vectors.npy", table.vectors.astype(np.float16, copy=False))


def load_word_vectors(folder: Path) -> KeyedVectors:
    return _keyed(read_json(folder / "words.json"), np.load(folder / "vectors.npy", mmap_mode="r"))


def _keyed(words: list[str], vectors: NDArray[Any]) -> KeyedVectors:
    table = KeyedVectors(vectors.shape[1])
    table.index_to_key, table.vectors = words, vectors
    table.key_to_index = {word: row for row, word in enumerate(words)}
    return table


def _normalized(words: list[str], vectors: NDArray[Any]) -> KeyedVectors:
    """Where spellings merge, as ещё and еще do, the one that was normal already wins."""
    rows: dict[str, int] = {}
    keys = normalize(" ".join(word or "" for word in words)).split(" ")  # words have no spaces
    for row, (word, key) in enumerate(zip(words, keys, strict=True)):
        if key == word or key not in rows:
            rows[key] = row
    return _keyed(list(rows), vectors.astype(np.float16, copy=False)[list(rows.values())])


def _read(path: Path, params: WordVectorParams) -> KeyedVectors:
    binary = params.format == "word2vec_binary"
    try:  # the published librusec vectors have some broken UTF-8 keys
        return KeyedVectors.load_word2vec_format(
            str(path), binary=binary, unicode_errors="replace", limit=params.limit
        )
    except (ValueError, EOFError, IsADirectoryError) as error:
        raise PolysemError(
            f"{path} is not in word_vectors.format {params.format}: {str(error)[:100]}"
        ) from None


@dataclass
class _Sentences:
    path: Path
    fraction: float

    def __iter__(self) -> Iterator[list[str]]:
        return word_runs(read_books(self.path, self.fraction), 1000)


def _train(path: Path, params: Word2VecParams) -> KeyedVectors:
    return Word2Vec(
        _Sentences(path, params.fraction),
        vector_size=params.width,
        window=params.window,
        min_count=params.min_count,
        epochs=params.epochs,
        seed=params.seed,
        workers=1,  # more would race, and runs would not repeat
        hashfxn=lambda word: zlib.crc32(word.encode()),
    ).wv
