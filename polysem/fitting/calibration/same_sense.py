"""Logistic regression on the cosine of two uses, for whether their sense is the same."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import pairwise
from typing import Any

import numpy as np
from numpy.typing import NDArray
from pydantic import Field, NonNegativeFloat, NonNegativeInt, PositiveFloat, PositiveInt
from sklearn.linear_model import LogisticRegression

from polysem.core.errors import PolysemError
from polysem.core.use import Use
from polysem.core.vectors import Vectors
from polysem.datasets.ntrex import line_of
from polysem.fitting.calibration.draft import stored_sets, stored_vectors
from polysem.fitting.space.alignment import aligned
from polysem.fitting.space.labels import EnglishLabels
from polysem.fitting.space.params import ShippedSection
from polysem.model.manifest import OTHER, SameSense
from polysem.model.model import Model
from polysem.text.languages import ENGLISH

Pairs = tuple[NDArray[Any], NDArray[np.bool_]]  # one word's: their cosines, and "same"


class CompareParams(ShippedSection):
    section = "compare"
    uses: int = Field(ge=3)  # of a word, at most
    pairs: PositiveInt
    far: bool  # whether two senses count as different only if their supersenses differ
    sharpness: PositiveFloat  # the logit's factor, since SemCor's pairs are often borderline
    apart: NonNegativeInt  # lines of the translations, which is more than most texts have
    parallel_pairs: PositiveInt
    widest_gap: NonNegativeFloat


def in_pairs(table: NDArray[Any]) -> NDArray[Any]:
    """From a value for each two uses [N, N] to one for each pair."""
    return table[np.triu_indices(len(table), 1)]


def all_pairs(vectors: NDArray[Any], senses: NDArray[Any]) -> Pairs:
    return in_pairs(vectors @ vectors.T), in_pairs(senses[:, None] == senses)


def balanced_regression(words: Iterable[Pairs], most: int) -> list[float]:
    """The logit's slope and intercept. A word counts as `most` pairs for either answer."""
    cases = []
    for cosines, same in words:
        for answer in {*same.tolist()}:
            some = cosines[same == answer][:: (same == answer).sum() // most + 1]
            cases += [(cosine, answer, most / len(some)) for cosine in some]
    cosines, same, weights = map(np.array, zip(*cases, strict=True))
    model = LogisticRegression().fit(cosines[:, None], same, weights)
    return [round(number.item(), 3) for number in (model.coef_, model.intercept_)]


def english_regression(
    uses: Sequence[Use], vectors: Vectors, labels: EnglishLabels, params: CompareParams
) -> list[float]:
    """From the words of SemCor dev that have pairs of one sense and of two."""
    rows, words = defaultdict(list), []
    for row, use in enumerate(uses):
        rows[use.lemma, use.pos].append(row)
    for word in (numbers[: params.uses] for numbers in rows.values()):
        keys = [labels.dev[uses[row].id][0] for row in word]
        cosines, same = all_pairs(vectors[word], np.array(keys))
        supersenses = np.array([key.split(":")[1] for key in keys])
        counts = same | in_pairs(supersenses[:, None] != supersenses) | (not params.far)
        if len(set(same[counts])) == 2:
            words.append((cosines[counts], same[counts]))
    if not words:
        raise PolysemError(
            "compare needs a dev word with two senses, one of them used twice: raise "
            "split.dev_share or english.semcor_sentences"
        )
    return [round(params.sharpness * x, 3) for x in balanced_regression(words, params.pairs)]


def fit_same_sense(model: Model, labels: EnglishLabels, params: CompareParams) -> SameSense:
    """No label but English ones goes into it.

    Two uses of a word have the same sense about as often in a translation as in its original. So a
    language's cosines are moved by as much as their median differs from the English one.
    """
    dev = stored_vectors(model, ENGLISH, "semcor", labels.dev)
    slope, intercept = english_regression(*dev, labels, params)
    originals, english = stored_vectors(model, ENGLISH, "originals")
    first, second = _word_pairs(originals, range(len(originals)), params)
    usual = _median(english[first], english[second])
    sets = stored_sets(model, model.manifest.languages[OTHER].heads[0])
    (uses, inputs), vectors = sets.load("parallel"), stored_vectors(model, OTHER, "parallel")[1]
    sources, languages = aligned(uses, sets.targets(inputs)), np.array([u.language for u in uses])
    within, across = {}, {}
    for code in sorted(set(languages.tolist()) - {ENGLISH}):
        rows = np.flatnonzero(languages == code)
        if (pairs := _word_pairs(uses, rows.tolist(), params)).size:
            within[code] = usual - _median(vectors[pairs[0]], vectors[pairs[1]])
        # The English pairs again, with a translation in place of the second use.
        translation = dict(zip(sources[rows].tolist(), rows.tolist(), strict=True))
        if (kept := np.isin(second, list(translation))).any():
            one, two = english[first[kept]], english[second[kept]]
            across[code] = _median(one, two) - _median(
                one, vectors[[translation[n] for n in second[kept]]]
            )
    # Where words are not written apart, many of the pairs are of mere syllables, and mislead.
    middle, widest = float(np.median(list(within.values()) or 0)), params.widest_gap
    within = {code: min(max(gap, middle - widest), middle + widest) for code, gap in within.items()}
    for gaps in (within, across):
        gaps[OTHER] = float(np.mean(list(gaps.values()) or 0))
    moved = {code: (slope, round(intercept + slope * gap, 3)) for code, gap in within.items()}
    return SameSense(
        within={ENGLISH: (slope, intercept)} | moved,
        across={code: round(gap, 4) for code, gap in across.items()},
    )


def _word_pairs(
    uses: Sequence[Use], rows: Iterable[int], params: CompareParams
) -> NDArray[np.intp]:
    """The first and the second rows of a few pairs of each lemma, from different texts."""
    words, pairs = defaultdict(list), []
    for row in rows:
        words[uses[row].lemma].append(row)
    for word in words.values():
        far = (
            p for p in pairwise(word) if line_of(uses[p[1]]) - line_of(uses[p[0]]) > params.apart
        )
        pairs += list(far)[: params.parallel_pairs]
    return np.array(pairs, dtype=np.intp).reshape(-1, 2).T


def _median(first: Vectors, second: Vectors) -> float:
    if not len(first):
        raise PolysemError("the translations repeat no word: lower compare.apart")
    return float(np.median((first * second).sum(1)))
