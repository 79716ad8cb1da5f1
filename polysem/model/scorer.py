"""The one scorer of uses against an entry's senses, whatever the dictionary.

It is multinomial logistic regression over the senses and "none of these", on `evidence.FEATURES`.
"""

from collections import defaultdict
from collections.abc import Sequence
from functools import cache

import numpy as np

from polysem.core.use import Use
from polysem.core.vectors import Vectors
from polysem.dictionaries.inventory import identity
from polysem.dictionaries.lookup import Entry
from polysem.dictionaries.sense import NO_SENSE
from polysem.model.evidence import (
    FEATURES,
    KINDS,
    UseRows,
)
from polysem.model.manifest import for_language
from polysem.model.match import Match, matches, reestimated
from polysem.model.model import Model
from polysem.model.reading import EvidenceReader, PreparedEntry
from polysem.text.languages import ENGLISH

TOPIC_SHARE = 0.2  # beside the sense vector's 1, where a word's uses inform each other


class Scorer:
    """The uses that it takes have their languages. No entry may hold an empty sense."""

    def __init__(self, model: Model) -> None:
        self._model, self._weights = model, cache(self._read_weights)
        self.reader = EvidenceReader(model)

    _together = staticmethod(reestimated)

    def match(
        self,
        uses: Sequence[Use],
        entries: Sequence[Entry],
        is_kept: bool = False,
        side: int | None = None,
        vectors: Vectors | None = None,
        topics: Vectors | None = None,
        together: bool = False,
    ) -> list[Match]:
        """A use that is one of the examples gets that example's sense. `vectors` and `topics` are
        the uses' own, if at hand. Only if they go `together` does an answer depend on other uses.
        """
        if not uses:
            return []
        groups = defaultdict(list)
        for row, (use, entry) in enumerate(zip(uses, entries, strict=True)):
            groups[id(entry), use.language or ENGLISH].append(row)
        asked = [(entries[rows[0]], language) for (_, language), rows in groups.items()]
        prepared, found = self.reader.entries(asked), dict[int, Match]()
        if not any(ready.has_topics for ready in prepared):  # which spares their encoder
            topics = self.reader.no_topics(len(uses))
        read = self.reader.uses(uses, is_kept, side, vectors, topics)
        for ready, ((_, language), rows) in zip(prepared, groups.items(), strict=True):
            scored = zip(rows, self._scored(ready, language, some := read.only(rows)), strict=True)
            answers = [_listed(ready, uses[row]) or match for row, match in scored]
            if together:
                both = np.hstack([some.views[0], TOPIC_SHARE**0.5 * some.views[1]])
                has_word = np.array([bool(uses[n].form) for n in rows])
                answers = self._together(answers, both, has_word)
            found.update(zip(rows, answers, strict=True))
        return [found[row] for row in range(len(uses))]

    def _read_weights(self, language: str) -> tuple[Vectors, Vectors]:
        """[`KINDS`, `FEATURES`], and each kind's `least`."""
        assert self._model.manifest.scoring
        fitted = for_language(self._model.manifest.scoring.languages, language)
        weights = [[fitted[kind].weights.get(name, 0) for name in FEATURES] for kind in KINDS]
        return np.array(weights, np.float32), np.array([fitted[kind].least for kind in KINDS])

    def _scored(self, entry: PreparedEntry, language: str, uses: UseRows) -> list[Match]:
        is_sense, kinds = np.array([s.id != NO_SENSE for s in entry.senses]), entry.evidence.kinds
        weights, least = self._weights(language)
        gap = self._model.manifest.same_sense.gap(language)
        logits = (entry.evidence.features(uses, gap) * weights[kinds]).sum(-1, dtype=np.float64)
        return matches(logits, least[kinds[logits.argmax(1)]], is_sense, entry.groups)


def _listed(entry: PreparedEntry, use: Use) -> Match | None:
    if not entry.labels or (number := entry.labels.get(identity(use.text, use.start))) is None:
        return None
    is_sense = float(entry.senses[number].id != NO_SENSE)
    return Match(
        [is_sense * (n == number) for n in range(len(entry.senses))], is_sense, entry.groups
    )
