"""The record that goes with a run: what was read, and what was left out and why."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field, replace

MOST_NAMED = 20  # of an omission, in a line of text


@dataclass
class Omission:
    """`kind` is a noun such as file, sheet, column, row, date, word or use."""

    kind: str
    reason: str
    count: int = 0
    names: list[str] = field(default_factory=list)  # of those that have one

    def __str__(self) -> str:
        more = ", ..." * (self.count > min(len(self.names), MOST_NAMED))
        names = f" ({', '.join(self.names[:MOST_NAMED])}{more})" if self.names else ""
        return f"left out {counted(self.count, self.kind)}: {self.reason}{names}"


@dataclass
class Account:
    """`read` counts all of each kind that came in, whether it was used or left out.

    `remarks` say how it was read.
    """

    read: Counter[str] = field(default_factory=Counter)
    omissions: list[Omission] = field(default_factory=list)
    remarks: list[str] = field(default_factory=list)

    def leave_out(
        self, kind: str, reason: str, names: Iterable[object] = (), count: int | None = None
    ) -> None:
        """Give the `names` of what is left out, or else its `count`."""
        listed = list(map(str, names))
        if not (count := len(listed) if count is None else count):
            return
        same = (x for x in self.omissions if (x.kind, x.reason) == (kind, reason))
        if not (omission := next(same, None)):
            self.omissions.append(omission := Omission(kind, reason))
        omission.count += count
        omission.names += listed

    def pass_over(self, kind: str, reason: str, names: Iterable[object]) -> None:
        """Count as read and as left out at once."""
        if listed := list(names):
            self.read[kind] += len(listed)
            self.leave_out(kind, reason, listed)

    def add(self, other: "Account") -> None:
        self.read.update(other.read)
        self.remarks += other.remarks
        for omission in other.omissions:
            self.leave_out(omission.kind, omission.reason, omission.names, omission.count)

    def of(self, owner: str) -> "Account":
        """A copy whose kinds say whose they are: a dictionary's rows are none of the input's."""
        read = Counter({f"{owner} {kind}": count for kind, count in self.read.items()})
        omissions = [replace(x, kind=f"{owner} {x.kind}") for x in self.omissions]
        return Account(read, omissions, list(self.remarks))

    def used(self, kind: str) -> int:
        return self.read[kind] - sum(x.count for x in self.omissions if x.kind == kind)

    def lines(self) -> list[str]:
        """As a command ends, and as a page shows it."""
        read = ", ".join(counted(count, kind) for kind, count in self.read.items())
        return self.remarks + [f"read {read}"] * bool(read) + list(map(str, self.omissions))

    def __str__(self) -> str:
        return "; ".join(self.lines())


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'s' * (number != 1)}"
