"""Matching uses with the senses of any dictionary, by their definitions and their examples."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from polysem.core.cache import cached_rows
from polysem.core.keys import content_key
from polysem.core.use import Use
from polysem.core.vectors import Vectors
from polysem.dictionaries.inventory import identity
from polysem.dictionaries.lookup import Entry
from polysem.dictionaries.sense import NO_SENSE, Sense
from polysem.model.evidence import Evidence, Match, matches, reestimated, with_topics
from polysem.model.hits import examples_of
from polysem.model.manifest import DictionaryScoring, for_language
from polysem.model.model import Model
from polysem.text.languages import ENGLISH

MOST_EXAMPLES = 300  # of a sense, that uses are compared with
STORED, TEXT = "stored", "text"  # an entry of WordNet's own definitions, and any other


class PreparedEntry(NamedTuple):
    senses: list[Sense]
    examples: list[list[Use]]
    labels: dict[tuple[str, ...], int]  # the sense of each example, by its `identity`
    kind: str


class Matcher:
    """The uses that it takes have their languages. No entry may hold an empty sense."""

    def __init__(self, model: Model) -> None:
        self._model, self._prepared = model, lru_cache(maxsize=20_000)(self._prepare)

    @property
    def _scoring(self) -> DictionaryScoring:
        assert self._model.manifest.dictionary
        return self._model.manifest.dictionary

    _together = staticmethod(reestimated)

    def match(
        self,
        uses: Sequence[Use],
        entries: Sequence[Entry],
        is_kept: bool = False,
        side: int | None = None,
        vectors: NDArray[Any] | None = None,
        together: bool = False,
    ) -> list[Match]:
        """A use that is one of the examples gets that example's sense. `vectors` are the uses' own,
        if those are at hand. Only if they go `together` does a use's answer depend on the others.
        """
        if not uses:
            return []
        groups, numbers = defaultdict(list), {id(entry): entry for entry in entries}
        for row, (use, entry) in enumerate(zip(uses, entries, strict=True)):
            groups[id(entry), use.language or ENGLISH].append(row)
        prepared = {key: self._prepared(numbers[key[0]], key[1]) for key in groups}
        # Only if some entry needs it is the definitions' encoder loaded.
        has_topics = self._model.has_topics and any(p.kind == TEXT for p in prepared.values())
        vectors, found = self._read(uses, has_topics, is_kept, side, vectors), dict[int, Match]()
        known = self._known(list(prepared.values()), [key[1] for key in prepared], has_topics)
        for key, rows in groups.items():
            ready = prepared[key]
            scored = zip(rows, self._scored(ready, key[1], vectors[rows], known), strict=True)
            answers = [self._listed(ready, uses[row]) or match for row, match in scored]
            if together:
                has_word = np.array([bool(uses[row].form) for row in rows])
                answers = self._together(answers, vectors[rows], has_word)
            found.update(zip(rows, answers, strict=True))
        return [found[row] for row in range(len(uses))]

    def _prepare(self, entry: Entry, language: str) -> PreparedEntry:
        senses, examples = [], []
        labels: dict[tuple[str, ...], int] = {}
        for number, sense in enumerate(entry):
            uses = examples_of(self._model, sense, language)
            labels |= {identity(use.text, use.start): number for use in uses}
            shown = [use for use in uses if use.form]
            if not shown and not sense.definition:  # they lack the word, but may tell of it
                sense = replace(sense, definition=" ".join(sense.examples))
            senses.append(sense)
            examples.append(shown[:: len(shown) // (MOST_EXAMPLES + 1) + 1])
        is_stored = not any(examples) and self._model.definitions.are_stored(
            [sense.definition_use() for sense in senses]
        )
        return PreparedEntry(senses, examples, labels, STORED if is_stored else TEXT)

    def _read(
        self,
        uses: Sequence[Use],
        has_topics: bool,
        is_kept: bool = False,
        side: int | None = None,
        given: Vectors | None = None,
    ) -> Vectors:
        vectors = self._model.vectors(uses, is_kept, side) if given is None else given
        if not has_topics:
            return vectors
        topics = self._model.topics(uses, is_kept, side, with_target=True)
        return with_topics(vectors, topics, self._scoring.topic)

    def _known(
        self, entries: Sequence[PreparedEntry], languages: Sequence[str], has_topics: bool
    ) -> dict[Use, Vectors]:
        """The vectors of the entries' examples, bare words and definitions."""
        wanted: list[Use] = []
        for entry, language in zip(entries, languages, strict=True):
            wanted += [use for shown in entry.examples for use in shown]
            wanted += [bare_use(sense.word, language) for sense in entry.senses]
        uses = sorted(set(wanted), key=lambda use: (len(use.text), repr(use)))
        found = cached_rows(
            "glosses",
            content_key(self._model.setting(sorted(set(languages))), has_topics),
            list(map(repr, uses)),
            lambda rows: self._read([uses[n] for n in rows], has_topics),
        )
        known = dict(zip(uses, found, strict=True))
        return known | self._definitions(entries, has_topics)

    def _definitions(
        self, entries: Sequence[PreparedEntry], has_topics: bool
    ) -> dict[Use, Vectors]:
        known: dict[Use, Vectors] = {}
        for kind in (STORED, TEXT):
            senses = (s for entry in entries if entry.kind == kind for s in entry.senses)
            if texts := list({sense.definition_use() for sense in senses if sense.definition}):
                found = self._model.definitions.vectors(texts)
                if has_topics and kind == TEXT:
                    topics = self._model.definitions.topics(texts)
                    found = with_topics(found, topics, self._scoring.topic)
                known |= zip(texts, found, strict=True)
        return known

    def _scored(
        self, entry: PreparedEntry, language: str, uses: Vectors, known: dict[Use, Vectors]
    ) -> list[Match]:
        is_sense = np.array([sense.id != NO_SENSE for sense in entry.senses])
        if not is_sense.any():
            return [Match([0.0] * len(is_sense), 0.0)] * len(uses)
        if entry.kind == STORED:  # WordNet's vectors have no topics
            uses = uses[:, : self._model.definitions.width]

        def rows(texts: Sequence[Use | None]) -> Vectors:
            size = uses.shape[1]
            vectors = [known[use][:size] if use else np.zeros(size) for use in texts]
            return np.array(vectors, np.float32).reshape(-1, size)

        bare = rows([bare_use(sense.word, language) for sense in entry.senses])
        definitions = rows([s.definition_use() if s.definition else None for s in entry.senses])
        evidence = Evidence.of(definitions, list(map(rows, entry.examples)), bare)
        fitted = for_language(self._scoring.languages, language)[entry.kind]
        gap = self._model.manifest.same_sense.gap(language)
        logits = evidence.logits(fitted, uses, self._scoring.order, gap)
        return matches(logits, np.array(fitted.least)[evidence.kinds()[logits.argmax(1)]], is_sense)

    def _listed(self, entry: PreparedEntry, use: Use) -> Match | None:
        if (
            number := entry.labels.get(identity(use.text, use.start)) if entry.labels else None
        ) is None:
            return None
        is_sense = entry.senses[number].id != NO_SENSE
        return Match(
            [float(is_sense and n == number) for n in range(len(entry.senses))], float(is_sense)
        )


def bare_use(word: str, language: str) -> Use:
    return Use(word, 0, len(word), word, language=language)
