"""Matching uses with the senses of any dictionary, by their definitions and their examples."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import zip_longest
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from polysem.core.keys import content_key
from polysem.core.use import Use
from polysem.dictionaries.inventory import identity
from polysem.dictionaries.lookup import Entry
from polysem.dictionaries.sense import NO_SENSE, Sense
from polysem.senses.definitions import topics_of
from polysem.senses.evidence import Evidence, Match, Weights, adapted, matches, with_topics
from polysem.senses.projection import Vectors
from polysem.senses.space import OTHER, Space, line_of, of_language
from polysem.senses.vector_cache import VectorCache
from polysem.text.languages import ENGLISH

MOST_EXAMPLES = 300  # of a sense, that uses are compared with
STORED, TEXT = "stored", "text"  # an entry of WordNet's own definitions, and any other


class Prepared(NamedTuple):
    senses: list[Sense]
    examples: list[list[Use]]
    labels: dict[tuple[str, ...], int]  # the sense of each example, by its `identity`
    kind: str


class Matcher:
    """The uses that it takes have their languages. No entry may hold an empty sense."""

    def __init__(self, space: Space) -> None:
        self._space, self._settings = space, space.matching
        self._prepared = lru_cache(maxsize=20_000)(self._prepare)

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
        has_topics = self._space.has_topics and any(p.kind == TEXT for p in prepared.values())
        vectors, found = self._read(uses, has_topics, is_kept, side, vectors), dict[int, Match]()
        known = self._known(list(prepared.values()), [key[1] for key in prepared], has_topics)
        for key, rows in groups.items():
            own = self._scored(prepared[key], key[1], vectors[rows], known)
            own = [
                self._listed(prepared[key], uses[n]) or m for n, m in zip(rows, own, strict=True)
            ]
            if together and self._settings:
                own = adapted(own, vectors[rows], np.array([bool(uses[n].form) for n in rows]))
            found.update(zip(rows, own, strict=True))
        return [found[row] for row in range(len(uses))]

    def _prepare(self, entry: Entry, language: str) -> Prepared:
        forms, senses, examples = self._space.morphology(language, is_quiet=True), [], []
        labels: dict[tuple[str, ...], int] = {}
        for number, sense in enumerate(entry):
            pairs = zip_longest(sense.examples, sense.positions[: len(sense.examples)])
            uses = [forms.locate(text, sense.word, position) for text, position in pairs]
            labels |= {identity(use.text, use.start): number for use in uses}
            shown = [use for use in uses if use.form]
            if not shown and not sense.definition:  # they lack the word, but may tell of it
                sense = replace(sense, definition=" ".join(sense.examples))
            senses.append(sense)
            examples.append(shown[:: len(shown) // (MOST_EXAMPLES + 1) + 1])
        is_stored = not any(examples) and self._space.definitions.are_stored(
            [sense.definition_use() for sense in senses]
        )
        return Prepared(senses, examples, labels, STORED if is_stored else TEXT)

    def _read(
        self,
        uses: Sequence[Use],
        has_topics: bool,
        is_kept: bool = False,
        side: int | None = None,
        given: Vectors | None = None,
    ) -> Vectors:
        vectors = self._space.vectors(uses, is_kept, side) if given is None else given
        if not (self._settings and has_topics):
            return vectors
        topics = topics_of(self._space.topic_inputs(uses, is_kept, side), with_target=True)
        return with_topics(vectors, topics, self._settings["topic"])

    def _known(
        self, entries: Sequence[Prepared], languages: Sequence[str], has_topics: bool
    ) -> dict[Use, Vectors]:
        """The vectors of the entries' examples, bare words and definitions."""
        space, wanted = self._space, list[Use]()
        for entry, language in zip(entries, languages, strict=True):
            wanted += [use for own in entry.examples for use in own]
            wanted += [bare_use(sense.word, language) for sense in entry.senses]
        uses = sorted(set(wanted), key=lambda use: (len(use.text), repr(use)))
        cache = VectorCache(content_key(space.setting(sorted(set(languages))), has_topics))
        found = cache.filled(
            list(map(repr, uses)), lambda rows: self._read([uses[n] for n in rows], has_topics)
        )
        known = dict(zip(uses, found, strict=True))
        for kind in (STORED, TEXT) if self._settings else ():
            senses = (s for entry in entries if entry.kind == kind for s in entry.senses)
            if texts := list({sense.definition_use() for sense in senses if sense.definition}):
                found = space.definitions.vectors(texts)
                if self._settings and has_topics and kind == TEXT:
                    topics = space.definitions.topics(texts)
                    found = with_topics(found, topics, self._settings["topic"])
                known |= zip(texts, found, strict=True)
        return known

    def _scored(
        self, entry: Prepared, language: str, uses: Vectors, known: dict[Use, Vectors]
    ) -> list[Match]:
        is_sense = np.array([sense.id != NO_SENSE for sense in entry.senses])
        if not is_sense.any():
            return [Match([0.0] * len(is_sense), 0.0)] * len(uses)
        if entry.kind == STORED:  # WordNet's vectors have no topics
            uses = uses[:, : self._space.definitions.width]

        def rows(own: Sequence[Use | None]) -> Vectors:
            size = uses.shape[1]
            vectors = [known[use][:size] if use else np.zeros(size) for use in own]
            return np.array(vectors, np.float32).reshape(-1, size)

        examples = list(map(rows, entry.examples))
        if not self._settings:
            return matches(
                self._nearest(uses, examples, language), np.zeros(len(uses), "f"), is_sense
            )
        evidence = Evidence.of(
            rows([sense.definition_use() if sense.definition else None for sense in entry.senses]),
            examples,
            rows([bare_use(sense.word, language) for sense in entry.senses]),
        )
        weights = Weights(*of_language(self._settings["languages"], language)[entry.kind])
        gap = 0 if language == ENGLISH else of_language(self._space.settings["across"], language)
        logits = weights.logits(evidence, uses, self._settings["order"], gap)
        return matches(
            logits, np.array(weights.least)[evidence.kinds()[logits.argmax(1)]], is_sense
        )

    def _nearest(self, uses: Vectors, examples: Sequence[Vectors], language: str) -> Vectors:
        """A model of the first format goes by each sense's nearest examples alone."""
        if not any(map(len, examples)):
            self._space.definitions  # noqa: B018, since it says that there are none
        name = "english.json" if language == ENGLISH else "senses.json"
        limits = self._space.model.settings(name)["thresholds"]
        slope = (limits.get("cosine") or line_of(self._space.settings, OTHER, OTHER))[0]
        nearest = (np.sort(uses @ own.T)[:, -limits.get("neighbours", 3) :] for own in examples)
        cosines = [own.mean(1) if own.size else np.full(len(uses), -1) for own in nearest]
        return slope * (np.stack(cosines, 1) - limits["fit"])

    def _listed(self, entry: Prepared, use: Use) -> Match | None:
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
