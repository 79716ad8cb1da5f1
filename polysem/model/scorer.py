"""The one scorer of uses against an entry's senses, whatever the dictionary.

It is multinomial logistic regression over the senses and "none of these", on `evidence.FEATURES`.
The word's classifier then adds what its examples, or its other uses, teach.
"""

from collections import defaultdict
from collections.abc import Sequence
from functools import cache

import numpy as np
from scipy.special import expit

from polysem.core.use import Use
from polysem.core.vectors import Vectors
from polysem.dictionaries.inventory import identity
from polysem.dictionaries.lookup import Entry
from polysem.dictionaries.sense import NO_SENSE
from polysem.model.classifier import WordClassifier, features_of
from polysem.model.evidence import BOTH, DEFINED, FEATURES, KINDS, OF_EXAMPLES, Evidence, UseRows
from polysem.model.manifest import for_language
from polysem.model.match import Floats, Match, evidence_of, matches
from polysem.model.model import Model
from polysem.model.reading import EvidenceReader, PreparedEntry
from polysem.model.splitting import shadow_sense
from polysem.text.languages import ENGLISH


class Scorer:
    """The uses that it takes have their languages. No entry may hold an empty sense."""

    def __init__(self, model: Model) -> None:
        self._model, self._weights = model, cache(self._read_weights)
        self.reader = EvidenceReader(model)

    def match(
        self,
        uses: Sequence[Use],
        entries: Sequence[Entry],
        is_kept: bool = False,
        side: int | None = None,
        read: UseRows | None = None,
        together: bool = False,
    ) -> list[Match]:
        """A use that is one of the examples gets that example's sense. `read` has the uses' rows,
        if at hand. Only if they go `together` does an answer depend on other uses.
        """
        if not uses:
            return []
        groups = defaultdict(list)
        for row, (use, entry) in enumerate(zip(uses, entries, strict=True)):
            groups[id(entry), use.language or ENGLISH].append(row)
        asked = [(entries[rows[0]], language) for (_, language), rows in groups.items()]
        prepared, found = self.reader.entries(asked), dict[int, Match]()
        if read is None:
            has_topics = any(ready.has_topics for ready in prepared)  # or their encoder is spared
            topics = None if has_topics else self.reader.no_topics(len(uses))
            read = self.reader.uses(uses, is_kept, side, topics=topics)
        for ready, ((_, language), rows) in zip(prepared, groups.items(), strict=True):
            answers = self._scored(ready, language, some := read.only(rows))
            answers = _taught(ready, some, answers)
            if together:
                answers = self._together(ready, some, answers, [uses[n] for n in rows])
            found |= {n: _listed(ready, uses[n]) or x for n, x in zip(rows, answers, strict=True)}
        return [found[row] for row in range(len(uses))]

    def _together(
        self, entry: PreparedEntry, rows: UseRows, found: list[Match], uses: Sequence[Use]
    ) -> list[Match]:
        """Through the classifier of these uses, though one that clearly has a sense keeps it."""
        if not entry.is_sense.any():
            return found
        spec, prior = self._model.classifier, _prior(found)
        classifier = WordClassifier(features_of(rows, spec), spec)
        voters = np.array([match.fits for match in found]) & [bool(use.form) for use in uses]
        is_clear = prior.max(1, keepdims=True) >= spec.keeps

        def classified(weights: Floats) -> Floats:
            start = np.where(is_clear, prior, prior * weights)
            chances = classifier.chances(start, {}, spec.entry, voters) * entry.is_sense
            is_moved = chances.argmax(1) != prior.argmax(1)
            return np.where(is_clear & is_moved[:, None], prior, chances)

        formless = self._model.formless(rows.views[0], uses)
        chances = classified(weights := np.ones(prior.shape[1]))
        while True:
            senses = np.where(voters & (weights[chances.argmax(1)] == 1), chances.argmax(1), -1)
            if (shadow := shadow_sense(formless, senses, prior, spec)) is None:
                break
            weights[shadow] = spec.shadow
            chances = classified(weights)
        fits = expit(classifier.smoothed(evidence_of(found))).tolist()
        found = _shared_anew(found, chances)
        return [match._replace(fit=fit) for match, fit in zip(found, fits, strict=True)]

    def _read_weights(self, language: str) -> tuple[Vectors, Vectors]:
        """[`KINDS`, `FEATURES`], and each kind's `least`."""
        assert self._model.manifest.scoring
        fitted = for_language(self._model.manifest.scoring.languages, language)
        weights = [[fitted[kind].weights.get(name, 0) for name in FEATURES] for kind in KINDS]
        return np.array(weights, np.float32), np.array([fitted[kind].least for kind in KINDS])

    def _scored(self, entry: PreparedEntry, language: str, uses: UseRows) -> list[Match]:
        weights, least = self._sense_weights(entry.evidence, language)
        gap = self._model.manifest.same_sense.gap(language)
        logits = (entry.evidence.features(uses, gap) * weights).sum(-1, dtype=np.float64)
        return matches(logits, least[logits.argmax(1)], entry.is_sense, entry.groups)

    def _sense_weights(self, evidence: Evidence, language: str) -> tuple[Vectors, Vectors]:
        """Those of each sense's kind. With few examples beside its definition, it is still scored
        in part as if it had none.
        """
        kinds, (weights, least) = evidence.kinds, self._weights(language)
        spec, is_both = self._model.manifest.classifier, kinds == KINDS.index(BOTH)
        if not spec or not is_both.any():
            return weights[kinds], least[kinds]
        doubt = is_both * spec.examples_doubt / (evidence.counts.clip(1) + spec.examples_doubt)
        defined = KINDS.index(DEFINED)
        plain = np.where(np.isin(FEATURES, OF_EXAMPLES), 0, weights[defined])
        mixed = weights[kinds] + doubt[:, None] * (plain - weights[kinds])
        return mixed, least[kinds] + doubt * (least[defined] - least[kinds])


def _taught(entry: PreparedEntry, uses: UseRows, found: list[Match]) -> list[Match]:
    """Each use alone, through the classifier of the entry's examples."""
    if not entry.classifier:
        return found
    prior = _prior(found) + entry.classifier.spec.entry.doubt
    return _shared_anew(found, prior * np.exp(entry.classifier.shifts(uses)) * entry.is_sense)


def _prior(found: Sequence[Match]) -> Floats:
    chances = np.array([match.chances for match in found])
    return chances / chances.sum(1, keepdims=True).clip(min=1e-30)


def _shared_anew(found: Sequence[Match], odds: Floats) -> list[Match]:
    """Each with the same total as before."""
    totals = np.array([sum(match.chances) for match in found])
    rows = (odds * (totals / odds.sum(1))[:, None]).tolist()
    return [match._replace(chances=row) for match, row in zip(found, rows, strict=True)]


def _listed(entry: PreparedEntry, use: Use) -> Match | None:
    if not entry.labels or (number := entry.labels.get(identity(use.text, use.start))) is None:
        return None
    is_sense = float(entry.senses[number].id != NO_SENSE)
    chances = [is_sense * (n == number) for n in range(len(entry.senses))]
    return Match(chances, is_sense, entry.groups, is_example=True)
