"""What is said of each sense of a word: its name, size, best examples and collocates."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from polysem.core.use import Use
from polysem.corpus import portrait
from polysem.corpus.sorting import NEW, Sorted
from polysem.dictionaries.sense import NO_SENSE
from polysem.induction.attestation import ATTESTED
from polysem.text.folding import folded
from polysem.text.morphology import Morphology
from polysem.text.typography import parts_of
from polysem.text.window import cut

COLLOCATE_SIDE, NAMING_WORDS = 6, 3  # words
CANDIDATES = 3  # uses, for a sense that none clearly has


@dataclass(frozen=True)
class SenseProfile:
    """`name` is a definition, or else the most telling words. `is_new` marks what the dictionary
    lacks. The `examples` are the most typical uses.

    A dictionary's sense has an `attestation`: "attested", "no clear use" or "not attested". Unless
    it is attested, the `candidates` are the uses that come nearest to it.
    """

    word: str
    sense: str
    name: str
    count: int
    share: float
    is_new: bool
    collocates: list[str]
    examples: list[Use]
    attestation: str | None = None
    candidates: list[Use] = field(default_factory=list)


class Neighbours:
    """The content words near each use, each by its lemma, with the forms in which it stands."""

    def __init__(self, uses: list[Use], forms: dict[str | None, Morphology], word: str) -> None:
        self.of = [_near(use, forms[use.language], word) if use.form else {} for use in uses]

    @cached_property
    def labels(self) -> dict[str, str]:
        """A lemmatiser errs, so its lemma is shown only where two forms agree on it."""
        forms: dict[str, Counter[str]] = defaultdict(Counter)
        for lemma, near_forms in (pair for near in self.of for pair in near.items()):
            forms[lemma].update(form.lower() for form in near_forms)
        return {
            x: x if len({*map(folded, seen)}) > 1 else next(iter(seen)) for x, seen in forms.items()
        }


class Profiles:
    """A use that lacks its word is left out of everything."""

    def __init__(self, found: Sorted, neighbours: Neighbours | None = None) -> None:
        self.found, self.order = found, found.order()
        self.neighbours = neighbours or Neighbours(found.uses, found.forms, found.word)
        self.present = [n for n, use in enumerate(found.uses) if use.form]
        senses = np.array([str(found.senses[n]) for n in self.present])
        self.members = [senses == name for name in self.order]
        near = [self.neighbours.of[n] for n in self.present]
        self.collocates = [portrait.collocates(near, members) for members in self.members]

    @cached_property
    def examples(self) -> list[list[int]]:
        uses = [self.found.uses[n] for n in self.present]
        vectors = self.found.vectors[self.present].astype(np.float32)
        return [
            [self.present[n] for n in portrait.typical(uses, vectors, members)]
            for members in self.members
        ]

    @cached_property
    def names(self) -> dict[str, str]:
        """A sense that the user named keeps that name. No word names two senses."""
        names, taken = {}, set[str]()
        for sense, words in zip(self.order, self.collocates, strict=True):
            free = [word for word, _ in words if word not in taken][:NAMING_WORDS]
            telling = ", ".join(self.neighbours.labels[word] for word in free)
            taken.update(free)
            is_plain = sense.removeprefix(NEW).isdecimal()
            fallback = "" if sense == NO_SENSE else telling if is_plain else sense
            names[sense] = self.found.definitions.get(sense) or fallback
        return names

    def candidates(self, sense: str) -> list[int]:
        is_open = self.found.attestations.get(sense, ATTESTED) != ATTESTED
        return self.found.candidates(sense, CANDIDATES) if is_open else []

    def records(self) -> list[SenseProfile]:
        found, total = self.found, max(len(self.present), 1)
        return [
            SenseProfile(
                found.word,
                sense,
                self.names[sense],
                int(members.sum()),
                int(members.sum()) / total,
                found.is_new(sense),
                [self.neighbours.labels[word] for word, _ in words],
                [found.uses[n] for n in examples],
                found.attestations.get(sense),
                [found.uses[n] for n in self.candidates(sense)],
            )
            for sense, members, words, examples in zip(
                self.order, self.members, self.collocates, self.examples, strict=True
            )
        ]


def _near(use: Use, forms: Morphology, word: str) -> dict[str, list[str]]:
    left, _, right = parts_of(cut(use, COLLOCATE_SIDE))
    near, target_words = defaultdict(list), {*forms.collocates(f"{use.form} {word}")}
    for lemma, form in forms.collocates(f"{left} {right}"):
        if all(lemma != other for other, _ in target_words):
            near[lemma].append(form)
    return dict(near)
