"""Word in context: classifiers over the two uses' vectors, fitted on WiC's training pairs."""

from collections.abc import Mapping, Sequence

import numpy as np
import torch
from numpy.typing import NDArray
from pydantic import Field, PositiveFloat
from sklearn.linear_model import LogisticRegression

from polysem.core.params import Section
from polysem.encoder.states import States
from polysem.heads.inputs import Inputs
from polysem.papers.dece2s.model import WordMatcher

Matrix = NDArray[np.float32]


class WicParams(Section):
    section = "wic"
    penalties: list[PositiveFloat] = Field(min_length=1)
    cosine_scale: PositiveFloat  # so that the penalty all but spares a cosine


@torch.no_grad()
def sense_vectors(head: WordMatcher, states: States) -> Matrix:
    batches = np.array_split(np.arange(len(states.passage)), len(states.passage) // 512 + 1)
    return (
        torch.cat([head.contexts(Inputs(states, rows, head.device)) for rows in batches])
        .cpu()
        .numpy()
    )


def _sides(vectors: Matrix) -> tuple[Matrix, Matrix]:
    unit = vectors / np.linalg.norm(vectors, axis=1, keepdims=True)
    return unit[0::2], unit[1::2]


def cosines(vectors: Matrix) -> Matrix:
    """[pairs, 1], for vectors in which each pair's two uses follow one another."""
    first, second = _sides(vectors)
    return (first * second).sum(1, keepdims=True)


def matching_features(compared: Sequence[Matrix], added: Sequence[Matrix], p: WicParams) -> Matrix:
    """What equation 11's classifier sees, in a form that does not depend on the sentences' order:
    the cosine of each of `compared`, and the mean of both sides of each of `added`.
    """
    means = [np.mean(_sides(vectors), 0) for vectors in added]
    return np.hstack([*(p.cosine_scale * cosines(vectors) for vectors in compared), *means])


def standardized(vectors: Matrix, known: NDArray[np.bool_]) -> Matrix:
    """By the mean and deviation of the `known` rows."""
    return (vectors - vectors[known].mean(0)) / vectors[known].std(0).clip(min=1e-2)


def fit_pairs(
    options: Sequence[tuple[Matrix, float]],
    parts: NDArray[np.str_],
    labels: Mapping[str, list[bool]],
) -> NDArray[np.bool_]:
    """Fit each (features, L2 penalty) on train. Return the verdicts of the best on dev."""
    fitted = []
    for features, penalty in options:
        model = LogisticRegression(C=1 / penalty if penalty else np.inf, max_iter=1000)
        model.fit(features[parts == "train"].astype(np.float64), labels["train"])
        fitted.append(model.predict(features))
    return max(fitted, key=lambda same: (same[parts == "dev"] == labels["dev"]).sum())


def cosine_regression(cosines: Matrix, same: Sequence[bool]) -> tuple[float, float]:
    """The slope and intercept of logistic regression on the cosine similarity."""
    model = LogisticRegression(C=np.inf, max_iter=1000).fit(cosines.astype(np.float64), same)
    return round(model.coef_.item(), 3), round(model.intercept_.item(), 3)
