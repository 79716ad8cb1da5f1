"""Fitting the thresholds of induction on labelled words, and their error rates."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from pydantic import Field, NonNegativeInt, PositiveInt
from sklearn.linear_model import LogisticRegression

from polysem.core.errors import PolysemError
from polysem.core.params import Share
from polysem.core.use import Use
from polysem.core.vectors import Vectors
from polysem.dictionaries.inventory import Example, Inventory
from polysem.fitting.space.params import ShippedSection
from polysem.model.manifest import Splitter, Thresholds
from polysem.model.scorer import Scorer
from polysem.model.splitting import forms_of, shape, split_chance

Rows = NDArray[np.intp]


class ThresholdParams(ShippedSection):
    section = "thresholds"
    wrongly_merged: Share
    sure: Share
    draws: PositiveInt
    many: PositiveInt
    allowances: list[NonNegativeInt] = Field(min_length=1)
    smallest_subset: int = Field(ge=2)
    wrongly_rejected: Share
    examples: PositiveInt
    neighbours: PositiveInt
    tree_contexts: int = Field(ge=2)


class LabelledWord(NamedTuple):
    """A word. Its `views` are those of `splitting.verdict`."""

    uses: Sequence[Use]
    views: list[Vectors]
    senses: NDArray[Any]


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


def fit_thresholds(words: Sequence[LabelledWord], params: ThresholdParams) -> Thresholds:
    splitters = [_splitter(words, n + 1, params) for n in range(len(words[0].views))]
    nearest = [
        np.sort(word.views[0][has_sense & ~known] @ word.views[0][has_sense & known].T)[
            :, -params.neighbours :
        ]
        for word, known in with_examples(words, params.examples)
        for has_sense in word.senses == np.unique(word.senses)[:, None]
    ]
    cosines = np.concatenate([rows.mean(1) for rows in nearest])
    fit = round(float(np.quantile(cosines, params.wrongly_rejected)), 4)
    most, fewest = params.tree_contexts, params.smallest_subset
    return Thresholds(fit=fit, tree_contexts=most, splitters=splitters, fewest=fewest)


def _splitter(words: Sequence[LabelledWord], views: int, p: ThresholdParams) -> Splitter:
    """Sizes are matched, so the number of contexts tells it nothing."""
    features = np.array(
        [
            shape(
                [v[rows] for v in word.views[:views]],
                forms_of(word.uses)[rows],
                p.allowances,
                p.tree_contexts,
            )
            for word in words
            for pair in matched_sets(word.senses, p.smallest_subset, p.draws)
            for rows in pair
        ]
    )
    if not len(features):
        raise PolysemError(
            f"thresholds need a word with two senses, one of which has {p.smallest_subset} uses: "
            "give more labelled data, or lower thresholds.smallest_subset"
        )
    is_mixed, mean, spread = np.arange(len(features)) % 2, features.mean(0), features.std(0) + 1e-6
    model = LogisticRegression(C=0.1, max_iter=1000).fit((features - mean) / spread, is_mixed)
    weights = (model.coef_[0] / spread).round(4)
    bias = round(float(model.intercept_[0] - weights @ mean), 4)
    splitter = Splitter(
        weights=weights.tolist(), bias=bias, allowances=p.allowances, least=0, sure=p.sure
    )
    least = np.quantile([split_chance(splitter, row) for row in features[1::2]], p.wrongly_merged)
    return splitter.model_copy(update={"least": round(float(least), 4)})


def error_rates(
    words: Sequence[LabelledWord],
    scorer: Scorer,
    p: ThresholdParams,
    induce: Callable[[Sequence[Use]], tuple[list[int], bool]],
) -> dict[str, float]:
    """In percent. `induce` gives the command's senses for some uses, and its doubt."""
    rates: dict[str, list[bool]] = defaultdict(list)
    for word in words:
        for pair in matched_sets(word.senses, p.smallest_subset):
            (one, doubt), (several, wrong_doubt) = (induce([word.uses[n] for n in r]) for r in pair)
            for kind in ["wrongly", *["large"] * (len(one) >= p.many)]:
                rates[f"{kind}_split"].append(max(one) > 1)
                rates[f"{kind}_merged"].append(max(several) == 1)
            rates["wrong_splits_doubted"] += [doubt] * (max(one) > 1)
            rates["right_splits_doubted"] += [wrong_doubt] * (max(several) > 1)
    for word, known in with_examples(words, p.examples):
        for name, cases in _inventory_trials(word, known, scorer):
            rates[name] += cases
    return {name: round(100 * float(np.mean(cases)), 1) for name, cases in rates.items() if cases}


def with_examples(
    words: Sequence[LabelledWord], count: int
) -> Iterator[tuple[LabelledWord, NDArray[np.bool_]]]:
    """Each word, with the uses that are drawn as its senses' examples."""
    rng = np.random.default_rng(0)
    for word in words:
        known = np.zeros(len(word.senses), dtype=bool)
        for sense in np.unique(word.senses):
            rows = rng.permutation(np.flatnonzero(word.senses == sense))
            known[rows[: min(count, max(len(rows) - 1, 1))]] = True
        yield word, known


def _inventory_trials(
    word: LabelledWord, known: NDArray[np.bool_], scorer: Scorer
) -> Iterator[tuple[str, list[bool]]]:
    """The examples form an inventory, and the other uses meet it with and without their sense."""
    uses, names = word.uses, word.senses.astype(str)
    examples = [
        Example(names[n], uses[n].text, uses[n].start) for n in np.flatnonzero(known).tolist()
    ]
    entry = tuple(Inventory({uses[0].lemma.replace("_", " "): examples}).senses())
    asked = [uses[n] for n in np.flatnonzero(~known).tolist()]
    found = scorer.match(asked, [entry] * len(asked), together=True)
    right = names[~known].tolist()
    yield "inventory_accuracy", [entry[m.best].id == x for m, x in zip(found, right, strict=True)]
    yield "wrongly_rejected", [not match.fits for match in found]
    if len(entry) > 1:
        lacking = {sense.id: tuple(s for s in entry if s is not sense) for sense in entry}
        found = scorer.match(asked, [lacking[name] for name in right])
        yield "new_sense_caught", [not match.fits for match in found]
