"""The sense space as programs use it: vectors of uses and of definitions, and comparisons."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from polysem.core import arguments
from polysem.core.comparison import Comparison
from polysem.core.errors import PolysemError
from polysem.core.use import Use
from polysem.core.vectors import unit
from polysem.dictionaries.sense import Sense, definition_use
from polysem.model import comparing
from polysem.model.comparing import OneOrTwo
from polysem.model.hits import examples_of, find
from polysem.model.loading import load_model
from polysem.model.manifest import SHIPPED
from polysem.model.model import Model
from polysem.text.languages import ENGLISH, detect, given_code

KEPT_FROM = 512  # uses; fewer are encoded again sooner than they would fill the cache
MOST_UNPICKLED = 4  # models that a process keeps for the next task


@dataclass(frozen=True)
class Embedding:
    """Unit vectors, a row each. Those with the same `fingerprint` can be compared."""

    vectors: NDArray[np.float32]
    model: str
    fingerprint: str

    def stamp(self) -> dict[str, str]:
        return {"model": self.model, "fingerprint": self.fingerprint}


class SenseSpace:
    """Uses and definitions as vectors in one space, in any language.

    `model` is a shipped model's name or a project's folder. Where no `language` is given, it is
    that of the `Use`, or else it is detected. A pickle holds the model's name, and no weights.
    """

    def __init__(self, model: str | Path = "default", wordnet: str | Path | None = None) -> None:
        self._model = load_model(model, wordnet)
        self.model = self._model.name
        is_shipped = self._model.folder == SHIPPED / self.model
        self._names = (
            self.model if is_shipped else Path(model).expanduser().resolve(),
            Path(wordnet).resolve() if wordnet else None,
        )

    def __reduce__(self) -> tuple[Any, ...]:
        written = max(file.stat().st_mtime_ns for file in self._model.folder.rglob("*"))
        return _unpickled, (*self._names, written)

    def find(self, text: str, word: str, language: str | None = None) -> list[Use]:
        """Each occurrence of `word` in the text, in any form."""
        text, word = arguments.text(text, "text"), arguments.word(word)
        return find(self._model, text, word, given_code(language) or detect([text]))

    def embed(self, uses: Iterable[Use], language: str | None = None) -> Embedding:
        """A use with an empty span gets a row of NaN."""
        code = given_code(language)
        given = [arguments.use(*item) for item in arguments.many(uses, "uses")]
        known = [
            replace(use, language=code or given_code(use.language) or detect([use.text]))
            for use in given
        ]
        return embed_uses(self._model, known)

    def embed_definitions(self, definitions: Iterable[tuple[str, str]]) -> Embedding:
        """For pairs of a word and its definition, in any language."""
        pairs = (
            [arguments.word(part, name) for part in arguments.items(pair, name, "word, definition")]
            for pair, name in arguments.many(definitions, "definitions")
        )
        texts = [definition_use(*pair) for pair in pairs]
        vectors = self._model.definitions.vectors(texts)
        return Embedding(vectors, self.model, self._model.space_fingerprint(ENGLISH))

    def embed_senses(self, senses: Iterable[Sense]) -> Embedding:
        """For a `Dictionary`'s senses: the definition, or without one the mean of the examples.

        A sense that has neither gets a row of NaN.
        """
        given = [sense for sense, _ in arguments.many(senses, "senses")]
        vectors = np.full((len(given), self._model.definitions.width), np.nan, np.float32)
        if rows := [n for n, sense in enumerate(given) if sense.definition]:
            vectors[rows] = self._model.definitions.vectors(
                [given[n].definition_use() for n in rows]
            )
        for row, sense in enumerate(given):
            if sense.examples and not sense.definition:
                code = sense.language or detect([sense.word, *sense.examples])
                uses = [use for use in examples_of(self._model, sense, code) if use.form]
                vectors[row] = unit(self._model.vectors(uses).sum(0)) if uses else np.nan
        return Embedding(vectors, self.model, self._model.space_fingerprint(ENGLISH))

    def compare(
        self, first: str, second: str, word: OneOrTwo, language: OneOrTwo | None = None
    ) -> Comparison:
        """Whether the word's first occurrences in two texts have the same sense.

        `word` and `language` are one for both texts, or one for each.
        """
        return comparing.compare(self._model, first, second, word, language)

    def pair(
        self, first: str, second: str, word: OneOrTwo, language: OneOrTwo | None = None
    ) -> tuple[Use, Use]:
        """The two uses that `compare` would compare."""
        return comparing.pair(self._model, first, second, word, language)

    def compare_uses(
        self, pairs: Iterable[tuple[Use, Use]], language: OneOrTwo | None = None
    ) -> Iterator[Comparison]:
        """Read lazily. No answer depends on the other pairs."""
        return comparing.compare_uses(self._model, pairs, language)


@lru_cache(MOST_UNPICKLED)
def _unpickled(model: str | Path, wordnet: Path | None, _written: int) -> SenseSpace:
    """Once in a process, unless the model has been trained again."""
    return SenseSpace(model, wordnet)


ModelLike = str | Path | SenseSpace


def space_of(model: ModelLike, wordnet: str | Path | None = None) -> SenseSpace:
    if not isinstance(model, SenseSpace):
        return SenseSpace(model, wordnet)
    if wordnet:
        raise PolysemError("a SenseSpace has its own WordNet: name the folder there")
    return model


def model_of(model: ModelLike, wordnet: str | Path | None = None) -> Model:
    """All that is made from one `SenseSpace` shares its model."""
    return space_of(model, wordnet)._model  # noqa: SLF001


def embed_uses(model: Model, uses: Sequence[Use]) -> Embedding:
    """For uses that have their languages."""
    language = min({use.language or ENGLISH for use in uses} - {ENGLISH}, default=ENGLISH)
    width = model.heads(language)[0].projection.width
    vectors = np.full((len(uses), width), np.nan, np.float32)
    if rows := [n for n, use in enumerate(uses) if use.form]:
        vectors[rows] = model.vectors([uses[n] for n in rows], is_kept=len(rows) > KEPT_FROM)
    return Embedding(vectors, model.name, model.space_fingerprint(language))
