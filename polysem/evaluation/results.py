"""What an evaluation returns. Shares are from 0 to 1."""

from dataclasses import dataclass


@dataclass(frozen=True)
class ScoredRow:
    """`answer` is None where `disambiguate` gives no sense at any `--min-score`.

    `score` is the probability of its coarse sense, and `label_score` that of the label's.
    """

    row: int
    word: str
    text: str
    positions: str
    source: str
    label: str
    answer: str | None
    score: float
    label_score: float
    is_suspect: bool = False

    @property
    def is_right(self) -> bool:
        return self.answer == self.label

    @property
    def margin(self) -> float:
        return self.score - self.label_score


@dataclass(frozen=True)
class Estimate:
    """With its 95% interval."""

    value: float
    low: float
    high: float

    def __str__(self) -> str:
        return f"{self.value:.1%} ({self.low:.1%} to {self.high:.1%})"


@dataclass(frozen=True)
class Confusion:
    word: str
    label: str
    answer: str | None
    count: int


@dataclass(frozen=True)
class Cutoff:
    """How many answers are `left` at a `--min-score`, and how many of those are `right`."""

    min_score: float
    left: int
    right: int


@dataclass(frozen=True)
class Scores:
    """Of one word, or with no `word` of all. `commonest` always answers a word's commonest label.

    `curve` is the accuracy by the most labelled rows that a sense gets as examples.
    `more_examples_help` is "yes", "no" or "cannot tell", by the `gain` that the last of them bring.
    """

    word: str | None
    uses: int
    accuracy: Estimate
    macro_f1: Estimate
    commonest_accuracy: float
    commonest_macro_f1: float
    confusions: list[Confusion]
    cutoffs: list[Cutoff]
    curve: dict[str, float]
    gain: Estimate | None
    more_examples_help: str
