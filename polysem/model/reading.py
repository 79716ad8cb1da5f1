"""Reading uses and entries into the rows of which the scorer's features are made."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import chain, count, pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.special import expit

from polysem.core.cache import cached_rows
from polysem.core.keys import content_key, source_of
from polysem.core.use import Use
from polysem.core.vectors import Vectors
from polysem.dictionaries.inventory import identity
from polysem.dictionaries.lookup import Entry
from polysem.dictionaries.sense import NO_SENSE, Sense
from polysem.model.classifier import ExampleClassifier
from polysem.model.coarse import coarse_groups
from polysem.model.evidence import (
    DEFINED,
    KINDS,
    LINKED,
    TRANSLATED,
    WORDNET,
    Evidence,
    UseRows,
)
from polysem.model.hits import examples_of
from polysem.model.model import Model
from polysem.text.languages import ENGLISH
from polysem.text.sentences import in_sentence
from polysem.text.window import SENTENCE

MOST_EXAMPLES = 300  # of a sense, that uses are compared with
MOST_PREPARED = 16_384  # entries, in memory
# such as: key, clue
_EQUIVALENTS = re.compile(r"(?:[^\s,;]{1,24}+(?: [^\s,;]{1,24}+)?+(?:[,;] ?|$))++")


class Listing(NamedTuple):
    """An entry, with all of it that an encoder of uses must read."""

    senses: list[Sense]
    kinds: list[str]
    labels: dict[tuple[str, ...], int]
    bare: list[Use]  # each sense's word without a context; English WordNet's senses need none
    examples: list[list[Use]]
    has_topics: bool


class PreparedEntry(NamedTuple):
    senses: list[Sense]
    labels: dict[tuple[str, ...], int]  # the sense of each example, by its `identity`
    examples: list[UseRows]
    evidence: Evidence
    groups: list[int]
    has_topics: bool
    classifier: ExampleClassifier | None  # where two senses have examples

    @property
    def is_sense(self) -> NDArray[np.bool_]:
        return np.array([sense.id != NO_SENSE for sense in self.senses])


class EvidenceReader:
    def __init__(self, model: Model) -> None:
        self._model = model
        self._prepared: dict[tuple[Entry, str], PreparedEntry] = {}

    def uses(
        self,
        uses: Sequence[Use],
        is_kept: bool = False,
        side: int | None = None,
        vectors: tuple[Vectors, Vectors] | None = None,
        topics: Vectors | None = None,
    ) -> UseRows:
        """`vectors`, as `Model.states` gives them, and `topics` are the uses' own, if at hand."""
        senses, states = vectors or self._model.states(uses, is_kept, side)
        if topics is None:  # a window may reach into a sentence about something else
            alone = uses if side == SENTENCE else list(map(in_sentence, uses))
            topics = self._model.topics(alone, is_kept, side)
        return UseRows.of(uses, senses, topics, states)

    def no_topics(self, count: int) -> Vectors:
        return np.zeros((count, 2 * self._model.topic_width), np.float32)

    def entries(self, entries: Sequence[tuple[Entry, str]]) -> list[PreparedEntry]:
        """Each with its language. All that the new ones need is encoded together."""
        found = [self._prepared.get(key) for key in entries]
        fresh = [key for key, ready in zip(entries, found, strict=True) if ready is None]
        if not fresh:
            return list(filter(None, found))
        listings = [self._listing(*key) for key in fresh]
        made = [
            *map(self._prepare, listings, self._listed_uses(listings), self._definitions(listings))
        ]
        if len(self._prepared) > MOST_PREPARED:
            self._prepared.clear()
        self._prepared.update(zip(fresh, made, strict=True))
        rest = iter(made)
        return [ready or next(rest) for ready in found]

    def _listing(self, entry: Entry, language: str) -> Listing:
        senses, examples = [], []
        labels: dict[tuple[str, ...], int] = {}
        for number, sense in enumerate(entry):
            uses = examples_of(self._model, sense, language) if sense.examples else []
            labels |= {identity(use.text, use.start): number for use in uses}
            shown = [use for use in uses if use.form]
            if not shown and not sense.definition:  # they lack the word, but may tell of it
                sense = replace(sense, definition=" ".join(sense.examples))
            senses.append(sense)
            examples.append(shown[:: len(shown) // (MOST_EXAMPLES + 1) + 1])
        kinds = self._kinds(senses)
        is_plain = not any(examples) and set(kinds) == {WORDNET}
        bare = [] if is_plain else [bare_use(sense.word, language) for sense in senses]
        has_topics = (
            self._model.stores_topics or any(examples) or not {WORDNET, LINKED}.issuperset(kinds)
        )
        return Listing(senses, kinds, labels, bare, examples, has_topics)

    def _kinds(self, senses: Sequence[Sense]) -> list[str]:
        """Without their examples. The senses that come from one dictionary are of one kind."""
        others = [sense for sense in senses if sense.count is None]
        stored = self._model.definitions.table.rows([s.definition_use() for s in others])[1]
        encoded = {s.source for s, is_stored in zip(others, stored, strict=True) if not is_stored}
        worded = {s.source for s in others if not _EQUIVALENTS.fullmatch(s.definition or "")}
        kinds = dict.fromkeys(encoded, TRANSLATED) | dict.fromkeys(encoded & worded, DEFINED)
        return [kinds.get(s.source, LINKED) if s.count is None else WORDNET for s in senses]

    def _listed_uses(self, listings: Sequence[Listing]) -> list[UseRows | None]:
        """Each one's bare words, and then its examples."""
        wanted = [[*x.bare, *chain(*x.examples)] for x in listings]
        uses = sorted(set(chain(*wanted)), key=lambda use: (len(use.text), repr(use)))
        if not uses:
            return [None] * len(listings)
        has_topics = any(listing.has_topics for listing in listings)

        def compute(rows: list[int]) -> Vectors:
            topics = None if has_topics else self.no_topics(len(rows))
            return np.hstack(self.uses([uses[n] for n in rows], topics=topics).views)

        setting = self._model.setting(sorted({use.language or ENGLISH for use in uses}))
        rows = cached_rows(
            "glosses",
            content_key(setting, has_topics, source_of(Listing)),
            [*map(repr, uses)],
            compute,
        )
        widths = 2 * self._model.topic_width, self._model.state_width
        senses, topics, states = np.hsplit(rows, [-sum(widths), -widths[1]])
        read = self.uses(uses, vectors=(senses, states), topics=topics)
        place = dict(zip(uses, count()))
        return [read.only([place[use] for use in some]) if some else None for some in wanted]

    def _definitions(self, listings: Sequence[Listing]) -> list[tuple[Vectors, ...]]:
        """Each one's definitions in the three views. Their words' topic is that of their text."""
        senses = [(sense, x.has_topics) for x in listings for sense in x.senses]
        texts = {
            n: sense.definition_use() for n, (sense, _) in enumerate(senses) if sense.definition
        }
        vectors = np.zeros((len(senses), self._model.definitions.width), np.float32)
        topics = np.zeros((len(senses), self._model.topic_width), np.float32)
        vectors[list(texts)] = self._model.definitions.vectors(list(texts.values()))
        if rows := [n for n in texts if senses[n][1] and self._model.topic_width]:
            topics[rows] = self._model.definition_topics([texts[n] for n in rows])
        ends = np.cumsum([len(listing.senses) for listing in listings])[:-1]
        return list(zip(*(np.split(view, ends) for view in (vectors, topics, topics)), strict=True))

    def _prepare(
        self, listing: Listing, read: UseRows | None, definitions: Sequence[Vectors]
    ) -> PreparedEntry:
        senses, views = listing.senses, [view[None].copy() for view in definitions]
        ends = np.cumsum([len(senses), *map(len, listing.examples)])
        examples = [read.only(np.arange(*span)) for span in pairwise(ends)] if read else []
        if read:
            pairs = zip(definitions, read.views, strict=False)
            views = [np.stack([defined, bare[: len(senses)]]) for defined, bare in pairs]
        evidence = Evidence(
            views,
            np.zeros(len(senses), int),
            self._capitals(senses, definitions[1]),
            np.array([s.rank or n for n, s in enumerate(senses, 1)], np.float32),
            np.array(list(map(KINDS.index, listing.kinds))),
            len(senses),
        )
        scoring = self._model.manifest.scoring
        groups = coarse_groups(senses, evidence, scoring.coarse if scoring else None)
        evidence = evidence.with_examples(examples) if any(listing.examples) else evidence
        taught = self._classifier(senses, examples)
        return PreparedEntry(
            senses, listing.labels, examples, evidence, groups, listing.has_topics, taught
        )

    def _classifier(
        self, senses: Sequence[Sense], examples: Sequence[UseRows]
    ) -> ExampleClassifier | None:
        """The examples of no sense are left out."""
        spec = self._model.manifest.classifier
        shown = {n: x for n, x in enumerate(examples) if len(x.cases) and senses[n].id != NO_SENSE}
        return ExampleClassifier(shown, len(senses), spec) if spec and len(shown) > 1 else None

    def _capitals(self, senses: Sequence[Sense], topics: Vectors) -> Vectors:
        """Where a typed entry spells all its senses alike, their definitions tell the names."""
        given = np.array([s.is_name or s.word[:1].isupper() for s in senses], np.float32)
        weights = self._model.manifest.scoring.names if self._model.manifest.scoring else []
        if not weights or given.any() != given.all() or any(sense.family for sense in senses):
            return given
        return (expit(topics @ weights[:-1] + weights[-1]) * topics.any(1)).astype(np.float32)


def bare_use(word: str, language: str) -> Use:
    return Use(word, 0, len(word), word, language=language)
