"""Fitting a softmax over each choice's options, each of which has named features."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from scipy.optimize import minimize
from scipy.special import log_softmax, logsumexp

Features = Mapping[str, float]
Choice = tuple[Sequence[Features], Sequence[int]]  # the options, and the right ones


def fit_choices(choices: Sequence[Choice], prior: Features) -> dict[str, float]:
    """Each weight is a unit Gaussian about the prior's."""
    if not choices:
        return dict(prior)
    names = sorted({*prior, *(name for options, _ in choices for x in options for name in x)})
    values = np.zeros((len(choices), max(len(options) for options, _ in choices), len(names)))
    absent, wrong = np.full((2, *values.shape[:2]), -np.inf)
    for row, (options, right) in enumerate(choices):
        values[row, : len(options)] = [[x.get(name, 0) for name in names] for x in options]
        absent[row, : len(options)] = wrong[row, list(right)] = 0
    centre = np.array([prior.get(name, 0.0) for name in names])

    def loss(weights: Any) -> tuple[float, Any]:
        logs, gap = log_softmax(values @ weights + absent, axis=1), weights - centre
        excess = np.exp(logs) - np.exp(log_softmax(logs + wrong, axis=1))
        slope = np.einsum("co,cof->f", excess, values)
        return gap @ gap / 2 - logsumexp(logs + wrong, axis=1).sum(), gap + slope

    fitted = minimize(loss, centre, jac=True).x
    return dict(zip(names, fitted.round(3).tolist(), strict=True))
