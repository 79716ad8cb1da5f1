"""Fitting the test of one sense against several, on labelled words."""

from collections.abc import Callable, Iterator, Sequence
from itertools import combinations
from statistics import mode
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from pydantic import Field, PositiveInt
from scipy.special import expit
from sklearn.linear_model import LogisticRegression

from polysem.clustering.ward import Clustering, Labels
from polysem.core.errors import PolysemError
from polysem.core.params import Share
from polysem.core.use import Use
from polysem.core.vectors import Vectors
from polysem.fitting.space.params import ShippedSection
from polysem.induction.represented import represent
from polysem.induction.views import Views
from polysem.model.manifest import Splitter
from polysem.model.model import Model
from polysem.model.splitting import pairs_of, split_features

Rows = NDArray[np.intp]
Cuts = tuple[Vectors, list[Labels]]  # the vectors that are judged, and the cuts of their tree

ALONE = "alone"
TAUGHT_CUTS = 3  # the finer ones are nearly all within one sense


class SplitterParams(ShippedSection):
    section = "splitter"
    # The shares of single senses that are split at each grain, further, and without a doubt
    fine: Share
    coarse: Share
    further: Share
    sure: Share
    draws: PositiveInt
    smallest_subset: int = Field(ge=2)
    few: int = Field(ge=2)
    many: int = Field(ge=2)
    wrongly_rejected: Share
    neighbours: PositiveInt


class SenseVectors(NamedTuple):
    """A labelled word's."""

    uses: Sequence[Use]
    vectors: Vectors
    senses: NDArray[Any]
    topics: Vectors | None = None


def rows_by_sense(senses: NDArray[Any], rng: np.random.Generator) -> dict[Any, Rows]:
    """Each in a random order, the commonest sense first."""
    names, sizes = np.unique(senses, return_counts=True)
    ordered = names[np.argsort(-sizes, kind="stable")].tolist()
    return {name: rng.permutation(np.flatnonzero(senses == name)) for name in ordered}


def sense_cases(
    senses: NDArray[Any], rng: np.random.Generator, fewest: int, few: int, many: int
) -> Iterator[tuple[str, Rows]]:
    """Each sense `ALONE`, with many uses and with few; then the commonest two, in three ratios."""
    pools, half = list(rows_by_sense(senses, rng).values()), few // 2
    for rows in (rows for rows in pools if len(rows) >= fewest):
        yield from ((ALONE, rows[:size]) for size in [many, *[few] * (len(rows) >= 2 * few)])
    if len(pools) > 1 and len(pools[1]) >= half:
        first, second = pools[:2]
        yield "as they occur", np.sort(rng.permutation(np.r_[first, second])[:many])
        yield f"{half} uses each", np.sort(np.r_[first[:half], second[:half]])
        if len(first) >= 9 * half:
            yield "9 to 1", np.sort(np.r_[first[: 9 * half], second[:half]])


def fit_splitter(
    words: Sequence[SenseVectors],
    cuts_of: Callable[[SenseVectors, Rows], Cuts],
    params: SplitterParams,
) -> Splitter:
    """Two clusters differ if their commonest senses do. Each threshold is then a quantile of the
    single senses' best cuts.
    """
    rng, features, differ, weights, singles = np.random.default_rng(0), [], [], [], []
    sizes = params.smallest_subset, params.few, params.many
    for word in [*words] * params.draws:
        for case, rows in sense_cases(word.senses, rng, *sizes):
            vectors, cuts = cuts_of(word, rows)
            tables = [[*map(split_features, pairs_of(vectors, cut))] for cut in cuts]
            singles += [[table for table in tables if table]] * (case == ALONE)
            for cut, table in zip(cuts[:TAUGHT_CUTS], tables, strict=False):
                usual = [mode(word.senses[rows][cut == name]) for name in np.unique(cut)]
                differ += [first != second for first, second in combinations(usual, 2)]
                features += table
                weights += [1 / len(table) for _ in table]
    if len(set(differ)) < 2 or not any(singles):
        raise PolysemError(
            f"the splitter needs a sense of {params.smallest_subset} uses, and a word with two of "
            f"{params.few // 2}: give more labelled data, or lower those in `splitter`"
        )
    mean, spread = np.mean(features, 0), np.std(features, 0) + 1e-6
    model = LogisticRegression(C=0.3).fit((features - mean) / spread, differ, weights)
    slopes = model.coef_[0] / spread
    bias = float(model.intercept_[0] - slopes @ mean)
    best = [max(np.dot(table, slopes).min() for table in cuts) for cuts in singles if cuts]
    shares = params.model_dump(include={"fine", "coarse", "further", "sure"})
    return Splitter(
        weights=slopes.round(4).tolist(),
        bias=round(bias, 4),
        fewest=params.smallest_subset,
        **{name: expit(np.quantile(best, 1 - x) + bias).round(4) for name, x in shares.items()},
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


def induced_cuts(model: Model, word: SenseVectors, rows: Rows) -> Cuts:
    """Those that `induce` would weigh, for these of the word's uses."""
    senses, topics = word.vectors[rows], None if word.topics is None else word.topics[rows]
    found = represent(Views(model, [word.uses[n] for n in rows], (senses, senses), topics), None)
    assert found.judged is not None
    tree = Clustering(found.vectors, np.ones(len(rows)), found.spec.counts, found.spec.ward)
    return found.judged, tree.cuts()
