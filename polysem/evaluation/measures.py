"""Accuracy, macro-F1 and the rest of `Scores`, from scored rows."""

from collections import Counter
from collections.abc import Hashable, Iterable, Sequence
from dataclasses import replace
from statistics import fmean

import numpy as np
from numpy.typing import NDArray

from polysem.datasets.bootstrap import interval
from polysem.evaluation.answers import ALL, HALF, NONE, SIZES, Trials
from polysem.evaluation.results import Confusion, Cutoff, Estimate, ScoredRow, Scores

DRAWS = 1000
PRIOR = 0.5  # Jeffreys': of a unit that is right, and of one that is wrong
SMALL_GAIN = 0.03
YES, NO, UNKNOWN = "yes", "no", "cannot tell"


def scores_of(word: str | None, trials: Trials, units: Sequence[str], min_score: float) -> Scores:
    """They are those of the dictionary alone, if it is among the `trials`."""
    rows, places = trials.get(NONE, trials[ALL]), _numbered(units)
    accuracy, macro_f1 = _estimates(rows, places)
    wrong = Counter((row.word, row.label, row.answer) for row in rows if not row.is_right)
    gain = _gain(trials.get(NONE, trials[HALF]), trials[ALL], places)
    commonest = _measured(_tallies(_commonest(rows)), np.ones(len(rows)))
    return Scores(
        word=word,
        uses=len(rows),
        accuracy=accuracy,
        macro_f1=macro_f1,
        commonest_accuracy=round(commonest[0], 4),
        commonest_macro_f1=round(commonest[1], 4),
        confusions=[Confusion(*pair, count) for pair, count in wrong.most_common()],
        cutoffs=[_cutoff(rows, x) for x in sorted({min_score, *(n / 10 for n in range(10))})],
        curve=_curve(trials),
        gain=gain,
        more_examples_help=_verdict(gain),
    )


def _numbered(names: Iterable[Hashable]) -> NDArray[np.intp]:
    numbers: dict[Hashable, int] = {}
    return np.array([numbers.setdefault(name, len(numbers)) for name in names])


def _tallies(rows: Sequence[ScoredRow]) -> NDArray[np.intp]:
    """[2, rows]: the number of each label and answer. Senses that are labels come first."""
    senses = [(row.word, row.label) for row in rows] + [(row.word, row.answer) for row in rows]
    return _numbered(senses).reshape(2, -1)


def _measured(
    tallies: NDArray[np.intp],
    weights: NDArray[np.float64],
    prior: NDArray[np.float64] | None = None,
) -> tuple[float, float]:
    """Accuracy and macro-F1. `prior` adds right and wrong answers to each sense: [2, senses]."""
    labels, answers = tallies
    size, (hits, misses) = labels.max() + 1, (0, 0) if prior is None else prior
    right = np.bincount(labels, weights * (labels == answers)) + hits
    labelled = np.bincount(labels, weights) + hits + misses
    given = np.bincount(answers, weights, size)[:size] + hits + misses
    return float(right.sum() / labelled.sum()), float(np.mean(2 * right / (labelled + given)))


def _estimates(rows: Sequence[ScoredRow], units: NDArray[np.intp]) -> list[Estimate]:
    """By a Bayesian bootstrap over units. Its prior keeps a few right answers from proving 100%."""
    tallies, rng, count = _tallies(rows), np.random.default_rng(0), units.max() + 1
    senses = tallies[0].max() + 1
    draws = [
        _measured(
            tallies,
            rng.exponential(size=count)[units],
            rng.gamma(PRIOR / senses, len(rows) / count, (2, senses)),
        )
        for _ in range(DRAWS)
    ]
    values = _measured(tallies, np.ones(len(rows)))
    return list(map(_estimate, values, *np.quantile(draws, [0.025, 0.975], axis=0)))


def _estimate(value: float, low: float, high: float) -> Estimate:
    return Estimate(*(round(float(x), 4) for x in (value, min(low, value), max(high, value))))


def _commonest(rows: Sequence[ScoredRow]) -> list[ScoredRow]:
    counts = Counter((row.word, row.label) for row in rows)
    labels = dict(pair for pair, _ in reversed(counts.most_common()))
    return [replace(row, answer=labels[row.word]) for row in rows]


def _cutoff(rows: Sequence[ScoredRow], min_score: float) -> Cutoff:
    left = [row for row in rows if row.answer and row.score >= min_score]
    return Cutoff(min_score, len(left), sum(row.is_right for row in left))


def _curve(trials: Trials) -> dict[str, float]:
    """Without the sizes that no sense can exceed."""
    most = max(Counter((row.word, row.label) for row in trials[ALL]).values())
    sizes = [NONE] * (NONE in trials) + [str(n) for n in SIZES if n < most - 1] + [ALL]
    return {size: round(fmean(row.is_right for row in trials[size]), 4) for size in sizes}


def _gain(
    before: Sequence[ScoredRow], after: Sequence[ScoredRow], units: NDArray[np.intp]
) -> Estimate | None:
    """By a paired bootstrap. It cannot draw what no unit shows, which the rule of three bounds."""
    if not (count := units.max()):
        return None
    gains = [new.is_right - old.is_right for old, new in zip(before, after, strict=True)]
    gain, low, high = interval(np.bincount(units, gains), np.bincount(units), DRAWS, seed=0)
    unseen = 3 / (count + 1)
    return _estimate(gain, max(min(low, gain - unseen), -1), min(max(high, gain + unseen), 1))


def _verdict(gain: Estimate | None) -> str:
    if gain and gain.low > 0:
        return YES
    return NO if gain and gain.high <= SMALL_GAIN else UNKNOWN
