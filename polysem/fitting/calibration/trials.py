"""Trials for the scorer: the suite's uses against their entries, as they are and made over.

An entry is made over by taking some of its uses as examples, or by withholding a use's coarse
sense. Shapes: P pairs of a use and a sense, N uses.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray
from scipy.special import expit

from polysem.core.use import Use
from polysem.core.vectors import Vectors
from polysem.dictionaries.lookup import Entry
from polysem.dictionaries.sense import Sense
from polysem.dictionaries.wordnets import counted_sense
from polysem.fitting.space.labels import EnglishLabels
from polysem.fitting.suite import LabelledSet
from polysem.heads.candidates import sense_ranks
from polysem.model.evidence import FEATURES, KINDS, SHOWN, Evidence, UseRows
from polysem.model.manifest import OTHER
from polysem.model.match import listed_share
from polysem.model.model import Model
from polysem.text.languages import ENGLISH
from polysem.text.window import SENTENCE

Marks = NDArray[np.bool_]
Numbers = NDArray[np.intp]


class LabelledEntry(NamedTuple):
    """An entry with its labelled uses."""

    uses: UseRows
    evidence: Evidence
    right: Marks  # [use, sense]
    groups: Numbers  # [sense], as in a `Match`
    language: str
    gap: float

    def coarsely_right(self) -> Marks:
        return self.right @ (self.groups[:, None] == self.groups)


class Fitted(NamedTuple):
    """A cell is a kind of sense, in English or in any other language."""

    weights: NDArray[np.float64]  # [cell, `FEATURES`]
    least: NDArray[np.float64]  # [cell]


class Trials(NamedTuple):
    """Each use's pairs follow one another. A use without a right sense is of "none of these"."""

    features: Vectors  # [P, `FEATURES`]
    cells: Numbers  # [P]
    right: Marks  # [P]
    groups: Numbers  # [P]: the first pair of its coarse sense
    owners: Numbers  # [P]: its use
    starts: Numbers  # [N]: its first pair
    counts: Numbers  # [N]: how many uses its sense has

    @classmethod
    def of(cls, words: Iterable[LabelledEntry]) -> Self:
        empty = np.zeros(0, int)
        parts = [(np.zeros((0, len(FEATURES)), "f"), empty, empty > 0, empty, empty, empty)]
        for word in words:
            (uses, senses), first = word.right.shape, word.right.argmax(1)
            cells = word.evidence.kinds + len(KINDS) * (word.language != ENGLISH)
            features = word.evidence.features(word.uses, word.gap).reshape(uses * senses, -1)
            sizes, counts = np.full(uses, senses), np.bincount(first)[first]
            pairs = np.tile(cells, uses), word.right.ravel(), np.tile(word.groups, uses)
            parts.append((features, *pairs, sizes, counts))
        features, cells, right, groups, sizes, counts = map(
            np.concatenate, zip(*parts, strict=True)
        )
        owners, starts = np.arange(len(sizes)).repeat(sizes), sizes.cumsum() - sizes
        return cls(features, cells, right, groups + starts[owners], owners, starts, counts)

    def sums(self, values: NDArray[Any]) -> NDArray[Any]:
        """Over each use's pairs."""
        return np.bincount(self.owners, values, len(self.starts))

    def logits(self, weights: NDArray[np.float64]) -> NDArray[np.float64]:
        return np.einsum("pf,pf->p", self.features, weights.astype("f")[self.cells]).astype(float)

    def evidence(self, logits: NDArray[np.float64]) -> tuple[NDArray[np.float64], Numbers]:
        """For each use's senses together, and the cell of its highest logit."""
        highest = np.lexsort((-logits, self.owners))[self.starts]
        return np.log(self.sums(np.exp(logits))), self.cells[highest]

    def answers(self, fitted: Fitted) -> tuple[Numbers, NDArray[Any]]:
        """Each use's pair as `Match.best` picks it, and the score of its coarse sense."""
        logits = self.logits(fitted.weights)
        (evidence, cells), size = self.evidence(logits), len(logits)
        chances = np.exp(logits - evidence[self.owners])
        coarse = np.bincount(self.groups, chances, size)[self.groups]
        pairs = np.lexsort((-chances, -coarse, self.owners))[self.starts]
        is_lone = self.sums(self.groups == np.arange(size)) == 1
        fits = expit(evidence - fitted.least[cells])
        return pairs, coarse[pairs] * listed_share(evidence, fits, is_lone)


def wordnet_entry(labels: EnglishLabels, use: Use, is_semcor: bool) -> Entry:
    """WordNet's order was counted on all of SemCor, so for that the training split ranks anew."""
    listed = labels.wordnet.senses(use.lemma, use.pos)
    ranks = sense_ranks(listed, labels.counts if is_semcor else None).tolist()
    senses = (counted_sense(labels.wordnet, use.lemma, sense) for sense in listed)
    return tuple(replace(sense, rank=rank) for sense, rank in zip(senses, ranks, strict=True))


def labelled_entries(
    model: Model,
    labels: EnglishLabels,
    name: str,
    part: str,
    as_other: bool = False,
    seen: int | None = None,
) -> list[LabelledEntry]:
    """`as_other` has the other languages' heads read English, and WordNet go without its order.

    With `seen`, WordNet's definitions count as typed, and only for words with at most so many uses
    in SemCor: a head knows a common word's senses by heart, as it knows no other dictionary's.
    """
    labelled, listed, rows = LabelledSet.load(name, part), defaultdict(list), defaultdict(list)
    for sense in (sense for sense in labelled.senses if not sense.is_empty):
        listed[sense.word.lower(), sense.language].append(sense)
    for row, use in enumerate(labelled.uses):
        rows[use.lemma, use.pos, str(use.language)].append(row)

    def entry(use: Use) -> Entry:
        if labelled.senses:
            senses = listed[use.lemma.lower(), use.language]
            return tuple(sense for sense in senses if sense.pos in (None, use.pos))
        entry = wordnet_entry(labels, use, name == "semcor")
        if seen is not None:  # the full stop keeps the stored vectors from being found
            word, is_rare = use.lemma.replace("_", " "), sum(s.count or 0 for s in entry) <= seen
            return tuple(
                Sense(word, s.id, f"{s.definition}.", rank=s.rank) for s in entry if is_rare
            )
        plain = (
            replace(sense, count=None, rank=1, word=use.lemma.replace("_", " ")) for sense in entry
        )
        return tuple(plain) if as_other else entry

    uses = [replace(use, language=OTHER) for use in labelled.uses] if as_other else labelled.uses
    entries = [(found, some) for some in rows.values() if (found := entry(labelled.uses[some[0]]))]
    if not entries:
        return []
    prepared = model.scorer.reader.entries(
        [(found, str(uses[some[0]].language)) for found, some in entries]
    )
    read, words = model.scorer.reader.uses(uses, side=SENTENCE), []
    for (_, some), ready in zip(entries, prepared, strict=True):
        right = np.array([[s.id in labelled.gold[uses[n].id] for s in ready.senses] for n in some])
        language, groups = str(uses[some[0]].language), np.array(ready.groups)
        gap = 0 if as_other else model.manifest.same_sense.gap(language)
        if len(kept := np.flatnonzero(right.any(1))):
            labelled_rows = read.only(np.array(some)[kept])
            words.append(
                LabelledEntry(labelled_rows, ready.evidence, right[kept], groups, language, gap)
            )
    return words


def withheld(words: Iterable[LabelledEntry]) -> Iterator[LabelledEntry]:
    """Each use against its entry less its own coarse sense, where that leaves any."""
    for word in words:
        masks, kinds = np.unique(word.coarsely_right(), axis=0, return_inverse=True)
        for number, mask in enumerate(masks):
            if len(left := np.flatnonzero(~mask)):
                rows = np.flatnonzero(kinds == number)
                yield word._replace(
                    uses=word.uses.only(rows),
                    evidence=word.evidence.only(left),
                    right=np.zeros((len(rows), len(left)), bool),
                    groups=left.searchsorted(word.groups[left]),
                )


def with_examples(
    words: Iterable[LabelledEntry], counts: Sequence[int], kind: str, rng: np.random.Generator
) -> Iterator[LabelledEntry]:
    """Some uses become examples. Beside definitions, a third of the senses go without, and only
    senses that could have had some are listed: else having one would give the answer away.
    """
    for word in words:
        listed, sizes = np.unique(senses := word.right.argmax(1), return_counts=True)
        listed = listed[sizes > (kind != SHOWN)]
        pools = [rng.permutation(np.flatnonzero(senses == sense)) for sense in listed]
        # Half of the entries give each sense a number of its own, which tells nothing of its share.
        limits = np.resize(rng.choice(counts, rng.choice([1, len(pools) or 1])), len(pools))
        cuts = [min(n, max(len(pool) - 1, 1)) for pool, n in zip(pools, limits, strict=True)]
        if not (asked := [row for pool, n in zip(pools, cuts, strict=True) for row in pool[n:]]):
            continue
        shown = [
            word.uses.only(pool[: n * (kind == SHOWN or rng.random() > 1 / 3)])
            for pool, n in zip(pools, cuts, strict=True)
        ]
        evidence = word.evidence.only(listed)._replace(size=len(listed)).with_examples(shown)
        if kind == SHOWN:
            views = [np.concatenate([0 * view[:1], view[1:]]) for view in evidence.views]
            evidence = evidence._replace(views=views, kinds=0 * listed + KINDS.index(SHOWN))
        groups = (word.groups[listed][:, None] == word.groups[listed]).argmax(1)
        if evidence.counts.any() and evidence.views[0][1].any():
            yield word._replace(
                uses=word.uses.only(asked),
                evidence=evidence,
                right=word.right[asked][:, listed],
                groups=groups,
            )
