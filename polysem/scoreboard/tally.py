"""The scoreboard's table: a rate for each statement, on each set."""

from collections import defaultdict
from collections.abc import Iterable

import numpy as np

EVERY_SET = "all"


class Tally:
    def __init__(self) -> None:
        self._cases: dict[str, dict[str, list[float]]] = defaultdict(lambda: defaultdict(list))
        self._figures: dict[str, dict[str, float]] = defaultdict(dict)

    def count(self, statement: str, dataset: str, outcomes: Iterable[bool | np.bool_]) -> None:
        """For a row of percentages."""
        cases = list(map(float, outcomes))
        for name in (dataset, EVERY_SET):
            self._cases[statement][name] += cases

    def note(self, statement: str, dataset: str, figure: float) -> None:
        """For a row of other figures, such as ARI."""
        self._figures[statement][dataset] = round(float(figure), 3)

    def table(self) -> dict[str, dict[str, float]]:
        rates = {
            statement: {name: round(100 * float(np.mean(x)), 1) for name, x in sets.items() if x}
            for statement, sets in self._cases.items()
        }
        return rates | self._figures
