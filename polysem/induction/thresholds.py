"""Three decisions on sense vectors: one sense or several, same sense or not, a known sense or none.

Each rests on a threshold that is fitted on labelled words.
"""

from dataclasses import dataclass
from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray
from scipy.special import expit

from polysem.induction.clustering import Tree, Vectors

Word = tuple[Vectors, NDArray[Any]]  # its uses' unit vectors, and their senses
Split = tuple[float, int]  # what a word's first split gains over a mean one, and its contexts


class Gate(NamedTuple):
    """A word is one sense unless its first split gains `least` per context over a mean one."""

    allowance: int  # contexts; among a few, even noise gains much from a split
    least: float


@dataclass(frozen=True)
class Thresholds:
    many: int
    gates: list[Gate]  # for words with fewer contexts than `many`, and for the rest
    cosine: list[float]  # the slope and intercept of the logit of "same sense"
    fit: float
    neighbours: int = 3  # a use is compared with so many of a sense's examples
    tree_contexts: int = 1000  # enough to tell whether a word splits

    @classmethod
    def read(cls, settings: dict[str, Any]) -> Self:
        stored = settings["thresholds"]
        return cls(**stored | {"gates": [Gate(*gate) for gate in stored["gates"]]})

    def is_one_sense(self, vectors: Vectors) -> bool:
        return self.is_weak(first_split(vectors, self.tree_contexts))

    def is_weak(self, split: Split) -> bool:
        gate = self.gates[split[1] >= self.many]
        return strength(split, gate.allowance) <= gate.least

    def chance_of_same(self, first: Vectors, second: Vectors) -> Vectors:
        return expit(self.cosine[0] * (first * second).sum(-1) + self.cosine[1])


def nearest_senses(
    vectors: Vectors, examples: Word, neighbours: int
) -> tuple[NDArray[Any], Vectors]:
    """For each vector, the sense whose nearest examples are nearest, and their mean cosine."""
    known, senses = examples
    names = np.unique(senses)
    cosines = (vectors @ known[senses == name].T for name in names)
    scores = np.stack([np.sort(c)[:, -neighbours:].mean(1) for c in cosines], 1)
    return names[scores.argmax(1)], scores.max(1)


def first_split(vectors: Vectors, most: int) -> Split:
    some = vectors[:: len(vectors) // (most + 1) + 1]
    gains = Tree(some).gains
    return float(gains[0] - gains.mean()), len(some)


def strength(split: Split, allowance: int) -> float:
    gain, contexts = split
    return gain / (contexts + allowance)
