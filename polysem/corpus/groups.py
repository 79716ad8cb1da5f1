"""Sorting rows or texts into groups, by a column."""

import re
import unicodedata
from bisect import bisect_right
from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise

from polysem.core import arguments
from polysem.core.errors import PolysemError
from polysem.corpus.index import folder_of
from polysem.corpus.times import in_order, time_of
from polysem.io.tables import Row, Table, cell

BLANK = "(blank)"
MOST_GROUPS = 5000

Groups = str | Sequence[str | int] | None


class Grouping:
    """`texts` lists each text's labels and number of words, where the input was a collection.

    `given` has the groups in their order, or the years at which to cut. `names` are all groups in
    order, and `is_ordered` says that their order means something.
    """

    def __init__(
        self,
        table: Table,
        by: str,
        rows: Sequence[Row],
        texts: Sequence[tuple[Row, int]] = (),
        given: Groups = None,
    ) -> None:
        self.name, self._file = arguments.word(by, "by"), table.column("file")
        self._source = self._file or table.column("title")
        self._column = table.named(by) or (self._file if by.lower() == "file" else None)
        if not self._column and not (by.lower() == "folder" and self._file):
            columns = ", ".join(table.columns)
            raise PolysemError(f"--by {by}: {table.path} has no such column; there are {columns}")
        self._spellings: dict[str, str] = {}
        self._named = lru_cache(maxsize=None)(self._spelt)
        # Not so for `--by form`, which is a hit's and no text's.
        texts = (
            texts if not self._column or any(self._column in labels for labels, _ in texts) else []
        )
        values = dict.fromkeys(map(self._value, [*(labels for labels, _ in texts), *rows]))
        self._groups, self.is_ordered = self._resolved([v for v in values if v != BLANK], given)
        self._groups |= {BLANK: BLANK} if BLANK in values and not given else {}
        self.names = list(dict.fromkeys(self._groups.values()))
        if len(self.names) > MOST_GROUPS:
            raise PolysemError(f"--by {by} makes {len(self.names):,} groups, over {MOST_GROUPS:,}")
        self.words: Counter[str | None] = Counter()
        for labels, words in texts:
            self.words[self.group(labels)] += words

    def group(self, row: Row) -> str | None:
        """None for a row outside the given groups."""
        return self._groups.get(self._value(row))

    def source(self, row: Row) -> str:
        return cell(row, self._source)

    def _value(self, row: Row) -> str:
        return self._named(
            cell(row, self._column) if self._column else folder_of(cell(row, self._file))
        )

    def _spelt(self, name: str) -> str:
        name = unicodedata.normalize("NFC", " ".join(name.split())) or BLANK
        name = name.removesuffix(".0") if name[:-2].isdecimal() else name  # as pandas saves a year
        return self._spellings.setdefault(name.casefold(), name)

    def _resolved(self, values: list[str], given: Groups) -> tuple[dict[str, str], bool]:
        """Each value's group, in the groups' order."""
        if not given:
            names, is_ordered = in_order(values)
            return {name: name for name in names}, is_ordered
        items = re.split("[,;]", given) if isinstance(given, str) else map(str, given)
        names = list(dict.fromkeys(self._named(item) for item in items if item.strip()))
        if not all(re.fullmatch(r"\d{3,4}", name) for name in names) or {*names} == {*values}:
            if unknown := [name for name in names if name not in values]:
                known = ", ".join(in_order(values)[0][:20])
                raise PolysemError(f"--groups: {self.name} has no {unknown[0]!r}; it has {known}")
            return {name: name for name in names}, True
        cuts = sorted(map(int, names))
        periods = [
            f"before {cuts[0]}",
            *(f"{a}–{b - 1}" for a, b in pairwise(cuts)),
            f"from {cuts[-1]}",
        ]
        times = {value: time for value in values if (time := time_of(value)) is not None}
        if not times:
            raise PolysemError(f"--groups gives years, but {self.name} holds none")
        return {
            v: periods[bisect_right(cuts, times[v])] for v in sorted(times, key=times.__getitem__)
        }, True
