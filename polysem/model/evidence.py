"""The features of a use against each sense of an entry, which the scorer weighs.

A use is seen in three views: its sense vector, its sentence's topic, and its word's topic there.
Shapes: U uses, S senses.
"""

import re
from collections.abc import Sequence
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from polysem.core.use import Use
from polysem.core.vectors import Vectors
from polysem.text.morphologies import CLASSES
from polysem.text.morphology import Morphology

# A sense is English WordNet's own; another wordnet's, with WordNet's vector; or else it has a list
# of translations or synonyms, a definition, examples, or examples beside either.
KINDS = "wordnet", "linked", "translated", "defined", "shown", "both"
WORDNET, LINKED, TRANSLATED, DEFINED, SHOWN, BOTH = KINDS
VIEWS = "sense", "topic", "word"
PARTS = "definition", "bare", "centre"  # what a use's views are compared with
FEATURES = [
    *(f"{part}_{view}" for view in VIEWS for part in PARTS),
    *("close_topic", "capital", "lower_case"),
    *(f"{name}_{view}" for name in ("spread", "usual") for view in VIEWS),
    *("bias", "log_rank", "log_size", "few", "share"),
]
OF_EXAMPLES = [*(f"{name}_{v}" for name in ("centre", "spread") for v in VIEWS), "few", "share"]
ENOUGH = 20  # examples; a sense is no likelier for having more
_INSIDE = re.compile(r"[\w,;][\s\"'(«„“‘]*$")  # what stands before a word that opens no sentence


def letter_case(use: Use) -> int:
    """1 for a capital that no rule asks for, -1 for lower case in a cased text, and else 0."""
    if CLASSES.get(use.language or "", Morphology).capitalises_nouns:
        return 0
    if use.form[:1].islower():
        return -int(not use.text.islower())
    is_inside = _INSIDE.search(use.text, max(use.start - 8, 0), use.start)
    return int(bool(is_inside) and use.form[:1].isupper() and not use.form.isupper())


class UseRows(NamedTuple):
    views: Sequence[Vectors]  # [U, width] for each of `VIEWS`, and then the encoder's states
    cases: NDArray[np.intp]  # [U], as `letter_case` gives them

    @classmethod
    def of(cls, uses: Sequence[Use], senses: Vectors, topics: Vectors, states: Vectors) -> Self:
        """From what `Model.states` and `Model.topics` give."""
        views = [senses.astype(np.float32, copy=False), *np.hsplit(topics, 2), states]
        return cls(views, np.array(list(map(letter_case, uses))))

    def only(self, rows: Sequence[int] | NDArray[np.intp]) -> "UseRows":
        return UseRows([view[rows] for view in self.views], self.cases[rows])


class Evidence(NamedTuple):
    """All that is known of an entry's senses. What a sense lacks is zero."""

    # [part, S, width] for each of `VIEWS`, with the first of `PARTS`
    views: Sequence[Vectors]
    counts: NDArray[np.intp]  # [S], of examples
    capitals: Vectors  # [S]: the share of its uses that are written with a capital
    ranks: Vectors  # [S]
    kinds: NDArray[np.intp]  # [S], in `KINDS`
    size: int  # of the whole entry

    @property
    def is_stored(self) -> NDArray[np.bool_]:
        """Whether each sense has WordNet's vector."""
        return self.kinds <= KINDS.index(LINKED)

    def with_examples(self, examples: Sequence[UseRows]) -> Self:
        """Each sense's kind then goes by what it has: examples overrule a dictionary's prior."""
        counts = np.array([len(shown.cases) for shown in examples])
        views = [np.pad(view, [(0, len(PARTS) - len(view)), (0, 0), (0, 0)]) for view in self.views]
        capitals, is_defined = self.capitals.copy(), self.views[0][0].any(1)
        for number in np.flatnonzero(counts).tolist():
            for view, shown in zip(views, examples[number].views, strict=False):
                view[2, number] = shown.mean(0)
            if (cases := examples[number].cases).any():
                capitals[number] = (cases > 0).sum() / np.count_nonzero(cases)
        without = np.where(self.is_stored, KINDS.index(DEFINED), self.kinds)
        kinds = np.where(counts > 0, KINDS.index(SHOWN) + is_defined, without)
        return self._replace(views=views, counts=counts, capitals=capitals, kinds=kinds)

    def only(self, senses: NDArray[np.intp]) -> "Evidence":
        """As if the dictionary had listed no others. Its size stays, or a fit would learn that a
        short entry lacks the sense.
        """
        ranks = self.ranks[senses]
        return Evidence(
            [view[:, senses] for view in self.views],
            self.counts[senses],
            self.capitals[senses],
            np.sort(self.ranks)[np.sort(ranks).searchsorted(ranks)],
            self.kinds[senses],
            self.size,
        )

    def features(self, uses: UseRows, gap: float = 0) -> Vectors:
        """[U, S, `FEATURES`]. `gap` is what the uses' language takes from a cosine with English.

        A use that is like the bare word has a context that says little, and is near to every sense.
        """
        size, counts = len(self.counts), self.counts.clip(1, ENOUGH)
        found = np.zeros((len(FEATURES), len(uses.cases), size), np.float32)
        column = dict(zip(FEATURES, found, strict=True))
        for number, (name, senses) in enumerate(zip(VIEWS, self.views, strict=True)):
            found[len(PARTS) * number :][: len(senses)] = uses.views[number] @ senses.mT
            column[f"spread_{name}"][:] = (senses[2:] ** 2).sum((0, 2))
            column[f"usual_{name}"][:] = (senses[0] * senses[1:2]).sum((0, 2))
        column["definition_sense"] += gap * self.views[0][0].any(1)
        column["close_topic"][:] = column["definition_topic"].clip(min=0) ** 2
        capitals = self.capitals - self.capitals.mean()
        column["capital"][uses.cases > 0], column["lower_case"][uses.cases < 0] = capitals, capitals
        # No trial withholds a lone sense, so a fit would learn that one is always right.
        column["bias"][:], column["log_size"][:] = 1, np.log(max(self.size, 2))
        column["log_rank"][:] = np.log(self.ranks)
        if self.counts.any():
            column["few"][:] = (self.counts > 0) / counts
            column["share"][:] = (self.counts > 0) * np.log(counts / counts.max())
        return found.transpose(1, 2, 0)
