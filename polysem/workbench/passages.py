"""A word's uses as passages, which are known again after the texts have changed."""

import re
from collections import defaultdict, deque
from collections.abc import Callable, Hashable, Sequence
from dataclasses import astuple, dataclass, field
from pathlib import Path
from typing import Any, NamedTuple, Self

from polysem.core.use import Use
from polysem.io.tables import NO_ALIASES, Aliases, NumberedRow, Row, Table
from polysem.text.folding import folded
from polysem.text.sentences import sentence_of

NEAR_WORDS = 4  # on each side: with these the same, an edited sentence is still the same passage
TELLING_WORDS = 5  # a shorter sentence in another text may well mean something else


class PlacedUse(NamedTuple):
    use: Use
    row: NumberedRow

    @property
    def file(self) -> str:
        return str(self.row.get("file") or "")


@dataclass
class Concordance:
    """What is stored of a word's uses. Passages go by their numbers, of which `count` are taken.

    `present` has those of the input, in its order. `gone` has those that it has no more, but which
    a state of the word still needs.
    """

    present: dict[int, PlacedUse] = field(default_factory=dict)
    gone: dict[int, PlacedUse] = field(default_factory=dict)
    count: int = 0
    columns: list[str] = field(default_factory=list)
    texts: list[tuple[Row, int]] = field(default_factory=list)  # labels, and the number of words
    attention: list[Any] = field(default_factory=list)
    is_whole: bool = True  # or else a sample
    notes: list[str] = field(default_factory=list)
    model: str = ""

    @classmethod
    def from_json(cls, stored: dict[str, Any]) -> Self:
        """Format 1 numbered the passages by their places."""
        pairs = zip(stored["uses"], stored["rows"], strict=True)
        passages = [PlacedUse(Use(*use), NumberedRow(*row)) for use, row in pairs]
        numbered = list(zip(stored.get("numbers", range(len(passages))), passages, strict=True))
        size = len(stored["attention"])
        return cls(
            dict(numbered[:size]),
            dict(numbered[size:]),
            stored.get("count", size),
            **{name: stored[name] for name in _PLAIN_FIELDS},
        )

    def as_json(self) -> dict[str, Any]:
        known = self.known
        return {name: getattr(self, name) for name in ("count", *_PLAIN_FIELDS)} | {
            "numbers": list(known),
            "uses": [astuple(use) for use, _ in known.values()],
            "rows": [(row.number, row) for _, row in known.values()],
        }

    @property
    def known(self) -> dict[int, PlacedUse]:
        """In the order of the stored features."""
        return self.present | self.gone

    def header(self, aliases: Aliases = NO_ALIASES) -> Table:
        """The table of its rows, without them."""
        table = Table(Path("the input"), self.columns, iter([]))
        table.aliases = {role: name for role, name in aliases.items() if table.named(name)}
        return table


_PLAIN_FIELDS = "columns", "texts", "attention", "is_whole", "notes", "model"


def recognised(passages: Sequence[PlacedUse], known: dict[int, PlacedUse]) -> dict[int, int]:
    """The number of each passage that is a known one, by its place. Copies pair off in order."""
    found: dict[int, int] = {}
    for key in _KEYS:
        taken = set(found.values())
        if len(taken) in (len(known), len(passages)):
            break
        waiting: dict[Hashable, deque[int]] = defaultdict(deque)
        for number, passage in known.items():
            if number not in taken:
                waiting[key(passage)].append(number)
        waiting.pop(None, None)
        for place, passage in enumerate(passages):
            if place not in found and (same := waiting.get(key(passage))):
                found[place] = same.popleft()
    return found


def _words(text: str) -> tuple[str, ...]:
    return tuple(re.findall(r"\w+", " ".join(map(folded, text.split()))))


def _sentence(passage: PlacedUse) -> tuple[tuple[str, ...], tuple[str, ...]]:
    use = passage.use
    start, end = sentence_of(use)
    return _words(use.text[start : use.start]), _words(use.text[use.start : end])


def _telling_sentence(passage: PlacedUse) -> Hashable:
    left, right = _sentence(passage)
    return (left, right) if len(left + right) >= TELLING_WORDS else None


def _near_words(passage: PlacedUse) -> Hashable:
    left, right = _sentence(passage)
    near = left[-NEAR_WORDS:], right[: NEAR_WORDS + 1]
    return (passage.file, near) if sum(map(len, near)) >= TELLING_WORDS else None


# From the surest sign to the weakest
_KEYS: tuple[Callable[[PlacedUse], Hashable], ...] = (
    lambda passage: (passage.use.text, passage.use.start, *map(str, passage.row.values())),
    lambda passage: (passage.use.text, passage.use.start, passage.file),
    lambda passage: (passage.use.text, passage.use.start),
    lambda passage: (passage.file, _sentence(passage)),
    _telling_sentence,
    _near_words,
)
