"""A word's classifier: the one way in which its uses and a person's labels inform each other.

It starts from a prior over the senses, which definitions or clusters give. Ridge regression on
the uses' features then predicts each use's sense from all the others, where a label counts in
full and a prior as a weak vote. Shapes: N uses, S senses, D dimensions.
"""

from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy.special import softmax

from polysem.core.vectors import Vectors, unit
from polysem.model.evidence import UseRows
from polysem.model.manifest import ClassifierSpec, PriorSpec
from polysem.model.match import Floats

MOST_AXES = 256  # principal components that are kept, so that a correction is quick
MOST_READ = 2000  # uses, from which those are found, and with which a use is compared


def features_of(uses: UseRows, spec: ClassifierSpec) -> Vectors:
    """The sense vector, both topics, the encoder's states and letter case, each at its weight."""
    weights = 1, spec.topic, spec.topic, spec.states, spec.letter_case
    parts = *uses.views, uses.cases[:, None]
    return np.hstack([w**0.5 * part for w, part in zip(weights, parts, strict=True)], dtype="f")


class WordClassifier:
    def __init__(self, features: Vectors, spec: ClassifierSpec) -> None:
        self._spec, self._centre = spec, features.mean(0, dtype=np.float32)
        some = _sample(features) - self._centre
        spread = max(float((some**2).sum(1).mean()), 1e-6) ** 0.5
        self._axes = _principal_axes(some) / spread
        self.points = self.placed(features)  # [N, D], of length 1 on average
        self._directions = unit(self.points)

    def chances(
        self, prior: Floats, labels: Mapping[int, int], kind: PriorSpec, voters: ArrayLike = True
    ) -> Floats:
        """[N, S]. Each use is judged by its prior and by all the others, never by its own vote."""
        spec, size, is_voting = self._spec, prior.shape[1], np.full(len(prior), voters)
        rows, given = list(labels), np.eye(size)[list(labels.values())]
        is_voting[rows] = False
        weights = is_voting * min(spec.vote, spec.votes / max(is_voting.sum(), 1))
        targets = prior / prior.sum(1, keepdims=True).clip(min=1e-30)
        weights *= (1 - self._contradiction(targets, labels)) ** spec.heed
        weights[rows], targets[rows] = 1, given
        design, weights = _with_intercept(self.points, kind), weights.astype(np.float32)
        inverse = _inverse(design, weights, spec.ridge)
        leverages = (weights * (design @ inverse * design).sum(1))[:, None]
        pulls = (weights[:, None] * (targets - 1 / size)).astype(np.float32)
        fitted = design @ (inverse @ (design.T @ pulls))
        left_out = (fitted - leverages * (targets - 1 / size)) / (1 - leverages)
        found = softmax(np.log(targets + kind.doubt) + spec.strength * left_out, axis=1)
        found[rows] = given
        return found

    def placed(self, features: Vectors) -> Vectors:
        """Any uses, on the axes of its own."""
        return (features - self._centre) @ self._axes

    def smoothed(self, values: Floats) -> Floats:
        """Each use's value, averaged with those of the uses that are like it."""
        points, parts = self._directions, []
        for rows in np.array_split(np.arange(len(points)), len(points) // MOST_READ + 1):
            weights = (points[rows] @ _sample(points).T).clip(min=0) ** 3
            weights[weights > 0.999] = 0  # itself, and its copies
            total = weights @ _sample(values) + self._spec.vote * values[rows]
            parts.append(total / (weights.sum(1) + self._spec.vote))
        return np.concatenate(parts)

    def _contradiction(self, prior: Floats, labels: Mapping[int, int]) -> Floats:
        """Each use's highest cosine with a labelled one whose sense its prior rules out."""
        rows, points = list(labels)[-MOST_READ:], self._directions
        denied = prior[:, [labels[row] for row in rows]] == 0
        return (points @ points[rows].T * denied).max(1, initial=0).clip(max=1)


class ExampleClassifier:
    """The same regression, fitted on an entry's examples alone. They go by their senses' places."""

    def __init__(self, examples: Mapping[int, UseRows], size: int, spec: ClassifierSpec) -> None:
        features = np.vstack([features_of(shown, spec) for shown in examples.values()])
        senses = np.repeat(list(examples), [len(shown.cases) for shown in examples.values()])
        self.spec, self._axes = spec, WordClassifier(features, spec)
        design, targets = _with_intercept(self._axes.points, spec.entry), np.eye(size)[senses]
        inverse = _inverse(design, np.ones(len(senses)), spec.examples_ridge)
        self._weights = inverse @ design.T @ (targets - targets.any(0) / len(examples))

    def shifts(self, uses: UseRows) -> Floats:
        """What to add to the logits [N, S]. A sense without examples neither gains nor loses."""
        points = self._axes.placed(features_of(uses, self.spec))
        return self.spec.strength * _with_intercept(points, self.spec.entry) @ self._weights


def _inverse(design: Floats, weights: Floats, ridge: float) -> Floats:
    """Of the penalised Gram matrix."""
    gram = design.T @ (weights[:, None] * design)
    return np.linalg.inv(gram + ridge * np.eye(len(gram))).astype(np.float32)


def _with_intercept(points: Vectors, kind: PriorSpec) -> Floats:
    return np.hstack([points, np.full((len(points), 1), kind.intercept**0.5, np.float32)])


def _sample(rows: NDArray[Any]) -> NDArray[Any]:
    return rows[:: len(rows) // (MOST_READ + 1) + 1]


def _principal_axes(centred: Vectors) -> Vectors:
    """[width, D], from the smaller of the two Gram matrices."""
    if len(centred) > centred.shape[1]:
        return np.linalg.eigh(centred.T @ centred)[1][:, -MOST_AXES:]
    variances, mixes = np.linalg.eigh((centred @ centred.T).astype(float))
    kept = np.flatnonzero(variances > 1e-5)[-MOST_AXES:]
    return (centred.T @ (mixes[:, kept] / variances[kept] ** 0.5)).astype(np.float32)
