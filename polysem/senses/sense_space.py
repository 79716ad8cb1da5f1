"""The sense space as programs use it: vectors of uses and of definitions, and comparisons."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import zip_longest
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from polysem.core import arguments
from polysem.core.batching import in_groups
from polysem.core.comparison import Comparison
from polysem.core.errors import PolysemError
from polysem.core.keys import content_key
from polysem.core.use import Use
from polysem.dictionaries.sense import Sense, definition_use
from polysem.senses.models import Model
from polysem.senses.projection import unit
from polysem.senses.space import Space
from polysem.text.languages import ENGLISH, RUSSIAN, detect, detect_pair, given_code

BATCH_PAIRS = 512

OneOrTwo = str | Sequence[str]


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
    that of the `Use`, or else it is detected.
    """

    def __init__(self, model: str | Path = "default", wordnet: str | Path | None = None) -> None:
        self._space = Space(Model.find(model), wordnet)
        self.model = self._space.model.name

    def find(self, text: str, word: str, language: str | None = None) -> list[Use]:
        """Each occurrence of `word` in the text, in any form."""
        text, word = arguments.text(text, "text"), arguments.word(word)
        code = given_code(language) or detect([text])
        spans = self._space.morphology(code).spans(text, word)
        return [Use(text, *span, word, language=code) for span in spans]

    def embed(self, uses: Iterable[Use], language: str | None = None) -> Embedding:
        """A use with an empty span gets a row of NaN."""
        code = given_code(language)
        given = [arguments.use(*item) for item in arguments.many(uses, "uses")]
        known = [
            replace(use, language=code or given_code(use.language) or detect([use.text]))
            for use in given
        ]
        return embed_uses(self._space, known)

    def embed_definitions(self, definitions: Iterable[tuple[str, str]]) -> Embedding:
        """For pairs of a word and its definition, in any language."""
        pairs = (
            [arguments.word(part, name) for part in arguments.items(pair, name, "word, definition")]
            for pair, name in arguments.many(definitions, "definitions")
        )
        return embed_definitions(self._space, [definition_use(*pair) for pair in pairs])

    def embed_senses(self, senses: Iterable[Sense]) -> Embedding:
        """For a `Dictionary`'s senses: the definition, or without one the mean of the examples.

        A sense that has neither gets a row of NaN.
        """
        given = [sense for sense, _ in arguments.many(senses, "senses")]
        vectors = np.full((len(given), self._space.definitions.width), np.nan, np.float32)
        if rows := [n for n, sense in enumerate(given) if sense.definition]:
            vectors[rows] = self._space.definitions.vectors(
                [given[n].definition_use() for n in rows]
            )
        for row, sense in enumerate(given):
            if sense.examples and not sense.definition:
                forms = self._space.morphology(
                    sense.language or detect([sense.word, *sense.examples])
                )
                places = zip_longest(sense.examples, sense.positions)
                uses = [use for t, p in places if (use := forms.locate(t, sense.word, p)).form]
                vectors[row] = unit(self._space.vectors(uses).sum(0)) if uses else np.nan
        return Embedding(vectors, self.model, _fingerprint(self._space, ENGLISH))

    def compare(
        self, first: str, second: str, word: OneOrTwo, language: OneOrTwo | None = None
    ) -> Comparison:
        """Whether the word's first occurrences in two texts have the same sense.

        `word` and `language` are one for both texts, or one for each.
        """
        return compare(self._space, first, second, word, language)

    def pair(
        self, first: str, second: str, word: OneOrTwo, language: OneOrTwo | None = None
    ) -> tuple[Use, Use]:
        """The two uses that `compare` would compare."""
        return _pair(self._space, first, second, word, language)

    def compare_uses(
        self, pairs: Iterable[tuple[Use, Use]], language: OneOrTwo | None = None
    ) -> Iterator[Comparison]:
        """Read lazily. No answer depends on the other pairs."""
        return compare_uses(self._space, pairs, language)


ModelLike = str | Path | SenseSpace


def space_of(model: ModelLike, wordnet: str | Path | None = None) -> Space:
    """What is made from one `SenseSpace` shares its encoders."""
    if not isinstance(model, SenseSpace):
        return Space(Model.find(model), wordnet)
    if wordnet:
        raise PolysemError("a SenseSpace has its own WordNet: name the folder there")
    return model._space  # noqa: SLF001


def embed_uses(space: Space, uses: Sequence[Use]) -> Embedding:
    """For uses that have their languages."""
    language = min({use.language or ENGLISH for use in uses} - {ENGLISH}, default=ENGLISH)
    width = space.route(language).heads[0].projection.width
    vectors = np.full((len(uses), width), np.nan, np.float32)
    if rows := [n for n, use in enumerate(uses) if use.form]:
        vectors[rows] = space.vectors([uses[n] for n in rows], is_kept=len(rows) > BATCH_PAIRS)
    return Embedding(vectors, space.model.name, _fingerprint(space, language))


def embed_definitions(space: Space, definitions: Sequence[Use]) -> Embedding:
    vectors = space.definitions.vectors(definitions)
    return Embedding(vectors, space.model.name, _fingerprint(space, ENGLISH))


def _fingerprint(space: Space, language: str) -> str:
    """It changes with the trained parts that make vectors."""
    if space.is_first_format(language):
        folders = [head.folder for head in space.route(language).heads]
    else:
        routes = space.settings["routes"].values()
        parts = sorted({"space", *(f"heads/{name}" for own in routes for name in own["encoders"])})
        folders = list(map(space.model.path, parts))
    return content_key([space.head_at(folder).fingerprint for folder in folders])


def compare(
    space: Space, first: str, second: str, word: OneOrTwo, language: OneOrTwo | None
) -> Comparison:
    return next(compare_uses(space, [_pair(space, first, second, word, language)], None))


def _pair(
    space: Space, first: str, second: str, word: OneOrTwo, language: OneOrTwo | None
) -> tuple[Use, Use]:
    named = {"first": first, "second": second}
    texts = [arguments.text(text, f"the {name} text") for name, text in named.items()]
    words = [arguments.word(own) for own in _two(word, "word")]
    codes, uses = _languages(texts, list(map(given_code, _two(language, "language")))), []
    for name, text, own, code in zip(named, texts, words, codes, strict=True):
        if not (spans := space.morphology(code).spans(text, own)):
            read = "" if code in (ENGLISH, RUSSIAN) else f", read as {code}"
            raise PolysemError(f"the word {own!r} is not in the {name} sentence{read}")
        uses.append(Use(text, *spans[0], own, language=code))
    return uses[0], uses[1]


def compare_uses(
    space: Space, pairs: Iterable[tuple[Use, Use]], language: OneOrTwo | None
) -> Iterator[Comparison]:
    given, checked = list(map(given_code, _two(language, "language"))), arguments.pairs(pairs)

    def with_languages(pair: tuple[Use, Use]) -> tuple[Use, Use]:
        known = [code or given_code(use.language) for code, use in zip(given, pair, strict=True)]
        first, second = _languages([use.text for use in pair], known)
        return replace(pair[0], language=first), replace(pair[1], language=second)

    return (
        Comparison.of(chance, space.model.name, (pair[0].language, pair[1].language))
        for batch in in_groups(map(with_languages, checked), lambda _: 1, BATCH_PAIRS)
        for pair, chance in zip(batch, space.chances_of_same(batch), strict=True)
    )


def _languages(texts: Sequence[str], known: Sequence[str | None]) -> list[str]:
    detected = ("", "") if all(known) else detect_pair(*texts)
    return [own or other for own, other in zip(known, detected, strict=True)]


def _two(value: Any, name: str) -> list[Any]:
    values = list(value) if isinstance(value, list | tuple) else [value]
    if len(values) not in (1, 2):
        raise PolysemError(f"give the {name} once for both texts, or once for each")
    return (values * 2)[:2]
