"""What the user typed into a table's column of senses: it is kept, and guides the other rows."""

from collections.abc import Mapping, Sequence
from itertools import count

from polysem.dictionaries.sense import NO_SENSE
from polysem.io.authorship import PREVIOUS, Authorship
from polysem.io.authorship import plain as plain
from polysem.io.tables import Row, cell


def held_labels(rows: Sequence[Row], authorship: Authorship, keep_all: bool) -> dict[int, str]:
    """A person's, by place among the rows, each in its first spelling."""
    spellings, held = {NO_SENSE: NO_SENSE}, {}
    for place, row in enumerate(rows):
        typed = cell(row, authorship.label).strip()
        if (label := plain(typed)) and (keep_all or authorship.is_by_user(row)):
            held[place] = spellings.setdefault(label, label if label.isdecimal() else typed)
    return held


def guesses(rows: Sequence[Row], authorship: Authorship) -> set[int]:
    """The places of the rows to which the model has spread a name that a person typed."""
    names = {plain(name) for name in held_labels(rows, authorship, False).values()}
    return {
        place
        for place, row in enumerate(rows)
        if authorship.is_by_model(row)
        if (label := plain(cell(row, authorship.label))) in names and not label.isdecimal()
    }


def sense_names(held: Mapping[int, str]) -> list[str]:
    return [name for name in dict.fromkeys(held.values()) if name != NO_SENSE]


def named(senses: Sequence[int], held: Mapping[int, str]) -> list[int | str]:
    """The first senses are `sense_names`. The others take the lowest numbers that are free."""
    given = sense_names(held)
    free = (number for number in count(1) if str(number) not in given)
    names: list[int | str] = [int(name) if name.isdecimal() else name for name in given]
    names += [next(free) for _ in range(max(senses) - len(given))]
    return [NO_SENSE if held.get(n) == NO_SENSE else names[s - 1] for n, s in enumerate(senses)]


def set_aside(replaced: Mapping[int, object], rows: Sequence[Row], columns: list[str]) -> None:
    """Put the labels that were replaced into `PREVIOUS`. What that held moves to a new column."""
    if not replaced:
        return
    if PREVIOUS not in columns:
        columns.append(PREVIOUS)
    older = {n: cell(rows[n], PREVIOUS) for n in replaced}
    if any(label.strip() and plain(label) != plain(str(replaced[n])) for n, label in older.items()):
        columns.append(next(c for n in count(2) if (c := f"{PREVIOUS}_{n}") not in columns))
        for n in replaced:
            rows[n][columns[-1]] = rows[n].get(PREVIOUS)
    for n, label in replaced.items():
        rows[n][PREVIOUS] = label
