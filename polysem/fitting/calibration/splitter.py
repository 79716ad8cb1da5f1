"""Fitting the test of one sense against several, on labelled words."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from pydantic import Field, PositiveInt
from sklearn.linear_model import LogisticRegression

from polysem.clustering.ward import Tree
from polysem.core.errors import PolysemError
from polysem.core.params import Share
from polysem.core.use import Use
from polysem.core.vectors import Vectors
from polysem.fitting.space.params import ShippedSection
from polysem.induction.represented import represent
from polysem.induction.views import Views
from polysem.model.manifest import Splitter
from polysem.model.model import Model
from polysem.model.splitting import Halves, split_features

Rows = NDArray[np.intp]


class SplitterParams(ShippedSection):
    section = "splitter"
    # The shares of single senses that are split at each grain, and without a doubt
    fine: Share
    coarse: Share
    sure: Share
    draws: PositiveInt
    smallest_subset: int = Field(ge=2)
    wrongly_rejected: Share
    neighbours: PositiveInt


class SenseVectors(NamedTuple):
    """A labelled word's."""

    uses: Sequence[Use]
    vectors: Vectors
    senses: NDArray[Any]
    topics: Vectors | None = None


def matched_sets(
    senses: NDArray[Any], smallest: int, draws: int = 1
) -> Iterator[tuple[Rows, Rows]]:
    """Pairs of a sense's uses, and as many uses of the word, drawn at random, of several senses.

    The first draw takes all of the sense's uses, and later ones take fewer.
    """
    rng = np.random.default_rng(0)
    for draw in range(draws if len(set(senses)) > 1 else 0):
        for rows in (np.flatnonzero(senses == sense) for sense in np.unique(senses)):
            if len(rows) >= smallest:
                size = rng.integers(smallest, len(rows) + 1) if draw else len(rows)
                while len(set(senses[mixed := rng.permutation(len(senses))[:size]])) < 2:
                    pass
                yield np.sort(rng.permutation(rows)[:size]), np.sort(mixed)


def fit_splitter(
    words: Sequence[SenseVectors],
    halves: Callable[[SenseVectors, Rows], Halves],
    params: SplitterParams,
) -> Splitter:
    """Sizes are matched, so the number of uses alone tells it nothing. A mixed set needs two uses
    of its second sense.
    """
    features = np.array(
        [
            split_features(halves(word, rows))
            for word in words
            for pair in matched_sets(word.senses, params.smallest_subset, params.draws)
            if _second_size(word.senses[pair[1]]) >= min(2, params.smallest_subset - 1)
            for rows in pair
        ]
    )
    if not len(features):
        raise PolysemError(
            f"the splitter needs a word with two senses, one of which has {params.smallest_subset} "
            "uses: give more labelled data, or lower splitter.smallest_subset"
        )
    is_mixed, mean, spread = np.arange(len(features)) % 2, features.mean(0), features.std(0) + 1e-6
    model = LogisticRegression(C=0.3).fit(standard := (features - mean) / spread, is_mixed)
    weights, of_one = model.coef_[0] / spread, model.predict_proba(standard[::2])[:, 1]
    shares = params.model_dump(include={"fine", "coarse", "sure"})
    return Splitter(
        weights=weights.round(4).tolist(),
        bias=round(float(model.intercept_[0] - weights @ mean), 4),
        fewest=params.smallest_subset,
        **{name: round(float(np.quantile(of_one, 1 - x)), 4) for name, x in shares.items()},
    )


def least_cosine(words: Sequence[SenseVectors], params: SplitterParams) -> float:
    """That a use seldom falls under, with the nearest of five others of its sense."""
    rng, cosines = np.random.default_rng(0), []
    for word in words:
        for sense in np.unique(word.senses):
            vectors = rng.permutation(word.vectors[word.senses == sense])
            known = min(5, len(vectors) - 1) or 1
            nearest = np.sort(vectors[known:] @ vectors[:known].T)[:, -params.neighbours :]
            cosines += nearest.mean(1).tolist()
    return round(float(np.quantile(cosines, params.wrongly_rejected)), 4)


def first_halves(model: Model, word: SenseVectors, rows: Rows) -> Halves:
    """The split that `induce` would weigh first, for these of the word's uses."""
    senses, topics = word.vectors[rows], None if word.topics is None else word.topics[rows]
    found = represent(Views(model, [word.uses[n] for n in rows], (senses, senses), topics), None)
    vectors, is_first = found.judged, Tree(found.vectors).cut(2, refine=True) == 1
    assert vectors is not None
    return Halves(vectors, np.arange(len(rows)) == 0 if is_first.all() else is_first)


def _second_size(senses: NDArray[Any]) -> int:
    return int(np.sort(np.unique(senses, return_counts=True)[1])[-2])
