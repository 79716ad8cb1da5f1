"""What the user typed into a table's column of senses: it is kept, and guides the other rows."""

import re
from collections.abc import Mapping, Sequence
from itertools import count

from polysem.dictionaries.sense import NO_SENSE
from polysem.io.tables import Row, cell

PREVIOUS = "previous_sense_id"
_NUMBER = re.compile(r"(\d+)(?:\.0)?")  # as pandas saves a column with gaps


def plain(label: str) -> str:
    """The same for a label in other letter case or spacing."""
    label = " ".join(label.split()).casefold()
    return number[1] if (number := _NUMBER.fullmatch(label)) else label


def held_labels(rows: Sequence[Row], column: str, keep_numbers: bool) -> dict[int, str]:
    """By place among the rows, each in its first spelling. A number may be polysem's own."""
    spellings, held = {NO_SENSE: NO_SENSE}, {}
    for place, row in enumerate(rows):
        typed = cell(row, column).strip()
        if (label := plain(typed)) and (keep_numbers or not label.isdecimal()):
            held[place] = spellings.setdefault(label, label if label.isdecimal() else typed)
    return held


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
    """Put the numbers that were replaced into `PREVIOUS`. What that held moves to a new column."""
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
