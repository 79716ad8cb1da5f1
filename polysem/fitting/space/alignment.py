"""Which word of a translation renders which word of the original."""

from collections import defaultdict
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from polysem.core.use import Use
from polysem.core.vectors import unit
from polysem.datasets.ntrex import line_of
from polysem.text.languages import ENGLISH


def aligned(uses: Sequence[Use], states: NDArray[np.float16]) -> NDArray[np.intp]:
    """For each use, the number of its original among the English ones, or -1.

    Two words of a line are aligned if each is the other's nearest, once every language's mean
    state is taken away.
    """
    lines: dict[str | None, dict[int, list[int]]] = defaultdict(lambda: defaultdict(list))
    for row, use in enumerate(uses):
        lines[use.language][line_of(use)].append(row)
    vectors, originals = np.empty(states.shape, np.float32), np.full(len(uses), -1)
    for language, by_line in lines.items():
        rows = [row for line in by_line.values() for row in line]
        vectors[rows] = unit(states[rows] - states[rows].mean(0, dtype=np.float32))
        if language == ENGLISH:
            originals[rows] = np.arange(len(rows))
    english = lines.pop(ENGLISH)
    for by_line in lines.values():
        for line in by_line.keys() & english.keys():
            cosines = vectors[by_line[line]] @ vectors[english[line]].T
            nearest = cosines.argmax(1)
            is_mutual = cosines.argmax(0)[nearest] == np.arange(len(nearest))
            originals[by_line[line]] = np.where(is_mutual, originals[english[line]][nearest], -1)
    return originals
