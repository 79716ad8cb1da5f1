"""What the search for change returns."""

from dataclasses import dataclass, field

NUMBERS = "change", "low", "high", "shuffled", "distance", "effect"  # of a word, but for p and q


@dataclass(frozen=True)
class SenseChange:
    """`counts` and `shares` are by group, among the sampled uses.

    `trend` is "gained" or "lost" where time has a direction, and otherwise "more in GROUP". Only
    the senses of a changed word have one.
    `examples` has each group's most typical use of the sense, with its source.
    """

    sense: str
    name: str
    counts: dict[str, int]
    shares: dict[str, float]
    trend: str | None
    is_new: bool
    examples: list[dict[str, str]]


@dataclass(frozen=True)
class WordChange:
    """`change` grows with change, and lies between `low` and `high` at 95%. `shuffled` is what it
    would be if the groups did not differ. `distance` is high for a word with many senses too.

    `changed` says that `effect`, the shift of the sense vectors, is large enough, and `q`, the
    false discovery rate at this word, low enough. `gained` and `lost` name senses where time has a
    direction, and `more_in` does by group where it has none. `reason` says why a word has no score,
    or cannot pass the test.
    """

    word: str
    change: float | None = None
    low: float | None = None
    high: float | None = None
    shuffled: float | None = None
    distance: float | None = None
    effect: float | None = None
    p: float | None = None
    q: float | None = None
    changed: bool = False
    between: tuple[str, str] | None = None
    unit: str | None = None
    uses: dict[str, int] = field(default_factory=dict)
    found: dict[str, int] = field(default_factory=dict)
    gained: list[str] = field(default_factory=list)
    lost: list[str] = field(default_factory=list)
    more_in: dict[str, list[str]] = field(default_factory=dict)
    reason: str | None = None
    senses: list[SenseChange] = field(default_factory=list)
