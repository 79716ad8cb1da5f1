"""The one scorer of uses against an entry's senses, whatever the dictionary.

It is multinomial logistic regression over the senses and "none of these", on `evidence.FEATURES`.
The word's classifier then adds what its examples, or its other uses, teach.
"""

from collections import defaultdict
from collections.abc import Sequence
from functools import cache

import numpy as np
from numpy.typing import NDArray
from scipy.special import expit, logit

from polysem.core.use import Use
from polysem.core.vectors import Vectors
from polysem.dictionaries.inventory import identity
from polysem.dictionaries.lookup import Entry
from polysem.dictionaries.sense import NO_SENSE
from polysem.model.classifier import WordClassifier, features_of
from polysem.model.evidence import BOTH, DEFINED, FEATURES, KINDS, OF_EXAMPLES, Evidence, UseRows
from polysem.model.manifest import for_language
from polysem.model.match import Floats, Match, matches
from polysem.model.model import Model
from polysem.model.reading import EvidenceReader, PreparedEntry
from polysem.text.languages import ENGLISH

SUREST = 5  # the log-odds past which a use's fit tells its neighbours no more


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
            answers = self._taught(ready, some, answers)
            if together:
                answers = self._together(ready, some, answers, [bool(uses[n].form) for n in rows])
            found |= {n: _listed(ready, uses[n]) or x for n, x in zip(rows, answers, strict=True)}
        return [found[row] for row in range(len(uses))]

    def _taught(self, entry: PreparedEntry, uses: UseRows, found: list[Match]) -> list[Match]:
        """Each use alone, through the classifier of the entry's examples, if the model has one."""
        spec = self._model.manifest.classifier
        if not spec or np.count_nonzero(entry.evidence.counts * entry.is_sense) < 2:
            return found
        examples, senses = self._examples(entry)
        classifier = WordClassifier(np.vstack(examples), spec)
        shifts = classifier.shifts(features_of(uses, spec), senses, len(entry.senses))
        return _shared_anew(
            found, (_prior(found) + spec.entry.doubt) * np.exp(shifts) * entry.is_sense
        )

    def _together(
        self, entry: PreparedEntry, uses: UseRows, found: list[Match], has_word: list[bool]
    ) -> list[Match]:
        """Through the classifier of these uses, though one that clearly has a sense keeps it."""
        if not entry.is_sense.any():
            return found
        spec, prior = self._model.classifier, _prior(found)
        classifier = WordClassifier(features_of(uses, spec), spec)
        voters = np.array([match.fits for match in found]) & has_word
        chances = classifier.chances(prior, {}, spec.entry, voters) * entry.is_sense
        is_kept = (prior.max(1) >= spec.keeps) & (chances.argmax(1) != prior.argmax(1))
        chances[is_kept] = prior[is_kept]
        evidence = logit([match.fit or 0 for match in found]).clip(-SUREST, SUREST)
        fits = expit(classifier.smoothed(evidence)).tolist()
        found = _shared_anew(found, chances)
        return [match._replace(fit=fit) for match, fit in zip(found, fits, strict=True)]

    def _examples(self, entry: PreparedEntry) -> tuple[list[Vectors], NDArray[np.intp]]:
        """The features of each sense's, and the sense of each. Those of no sense are left out."""
        counts = entry.evidence.counts * entry.is_sense
        shown = [entry.examples[number] for number in np.flatnonzero(counts)]
        features = [features_of(examples, self._model.classifier) for examples in shown]
        return features, np.arange(len(counts)).repeat(counts)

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
    return Match(
        [is_sense * (n == number) for n in range(len(entry.senses))], is_sense, entry.groups
    )
