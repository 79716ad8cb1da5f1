"""RUSSE's metric: the adjusted Rand index of each word, averaged by its number of contexts."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Sequence

import numpy as np
from numpy.typing import ArrayLike


def rows_by_word(words: Iterable[str]) -> dict[str, list[int]]:
    rows = defaultdict(list)
    for row, word in enumerate(words):
        rows[word].append(row)
    return dict(rows)


def ari(gold: ArrayLike, predicted: ArrayLike) -> float:
    """Equal to scikit-learn's, whose checks of its input would take most of a grid search."""
    rows, columns = (np.unique(labels, return_inverse=True)[1] for labels in (gold, predicted))
    cells = rows * (columns.max() + 1) + columns
    both, in_gold, in_predicted = (
        float((counts * (counts - 1)).sum()) for counts in map(np.bincount, (cells, rows, columns))
    )
    if both == in_gold == in_predicted:
        return 1.0
    expected = in_gold * in_predicted / (len(rows) * (len(rows) - 1))
    return (both - expected) / ((in_gold + in_predicted) / 2 - expected)


def ari_by_word(
    words: Sequence[str], gold: Sequence[Hashable], predicted: Sequence[Hashable]
) -> dict[str, tuple[float, int]]:
    """Each word's ARI and number of contexts."""
    labels, answers = np.array(list(gold)), np.array(list(predicted))
    return {
        word: (ari(labels[rows], answers[rows]), len(rows))
        for word, rows in rows_by_word(words).items()
    }


def weighted_ari(by_word: dict[str, tuple[float, int]]) -> float:
    scores, sizes = zip(*by_word.values(), strict=True)
    return float(np.average(scores, weights=sizes))
