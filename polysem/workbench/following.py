"""How the uses that nobody has judged follow those that somebody has.

The clusters give a weak first guess. A Gaussian process then spreads each answer's surprise to the
uses that are like it. Shapes: N uses, K senses, H answers.
"""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.special import softmax

Floats = NDArray[np.floating[Any]]
Numbers = NDArray[np.intp]

# Chosen on the train words of bts-rnc
SHARPNESS = 1.5  # the power of each principal axis's spread: senses lie along the first few
GUESS, GUESS_SCALE = 0.2, 8  # the weight of the first guess, and the scale of its logits
COMMON, NOISE = 0.2, 0.3  # what any two uses share, and an answer's own part


class Followed(NamedTuple):
    senses: Numbers
    certainty: Floats  # the lead of each use's sense over the next; of a lone sense, how typical


class Follower:
    def __init__(self, vectors: Floats) -> None:
        centred = _unit(vectors.astype(np.float32) - vectors.mean(0, dtype=np.float32))
        self._typicality = _unit(vectors.astype(np.float32)) @ vectors.mean(0, dtype=np.float32)
        variances, axes = np.linalg.eigh(centred.T @ centred)
        scales = variances[-len(vectors) :].clip(min=0) ** ((SHARPNESS - 1) / 2)
        self.features = _unit(centred @ axes[:, -len(vectors) :] * scales)

    def follow(
        self, clusters: Numbers, owners: Sequence[int], held: Mapping[int, int], count: int
    ) -> Followed:
        """`owners` has each cluster's sense, and `held` that of the judged uses."""
        members = np.eye(len(owners), dtype=np.float32)[clusters]
        sizes = members.sum(0)
        likeness = self.features @ (self.features.T @ members) / sizes.clip(min=1)
        guess = softmax(np.where(sizes > 0, GUESS_SCALE * likeness + members, -np.inf), axis=1)
        scores = GUESS * guess @ np.eye(count + 1)[list(owners)]  # [N, K], and a last of zeros
        if not held:
            senses = np.array(owners)[clusters]
        else:
            rows, answers = list(held), np.eye(count + 1)[list(held.values())]
            # In the features' own space, so that time does not grow with the cube of the answers.
            design = np.hstack([self.features, np.full((len(scores), 1), COMMON**0.5, np.float32)])
            known = design[rows].astype(np.float64)
            gram = known.T @ known + NOISE * np.eye(design.shape[1])
            scores = scores + design @ np.linalg.solve(gram, known.T @ (answers - scores[rows]))
            senses = scores[:, :count].argmax(1)
            senses[rows] = list(held.values())
        best = np.sort(scores, axis=1)
        return Followed(senses, best[:, -1] - best[:, -2] if count > 1 else self._typicality)


def _unit(vectors: Floats) -> Floats:
    return vectors / np.linalg.norm(vectors, axis=1, keepdims=True).clip(min=1e-9)
