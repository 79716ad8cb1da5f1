"""Sorting rows or texts into groups, by a column."""

import re
import unicodedata
from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import chain, filterfalse, pairwise

from polysem.core import arguments
from polysem.core.account import Account
from polysem.core.errors import PolysemError
from polysem.corpus import dates
from polysem.corpus.dates import Times
from polysem.corpus.index import folder_of
from polysem.io.tables import NumberedRow, Row, Table, cell

BLANK = "(blank)"
MOST_GROUPS = 5000
LEAST_PLAIN_YEAR = 1000  # a lower number is a year only where its column says so

_DATE = r"dates?|years?|time(?:stamp)?|datetime|published|created|дата|год|datum|jahr|année|fecha"
_PERIOD = (
    r"period|grouping|epoch|era|decade|century|month|week|day|wave|slice|phase|stage|t"
    r"|период|эпоха|век|десятилетие|periode|période|epoche"
)
_DATE_NAME = re.compile(rf"(?<![^\W\d_])(?:{_DATE})(?![^\W\d_])", re.IGNORECASE)
_PERIOD_NAME = re.compile(rf"(?<![^\W\d_])(?:{_PERIOD})(?![^\W\d_])", re.IGNORECASE)
_TIME_NAME = re.compile(rf"(?<![^\W\d_])(?:{_DATE}|{_PERIOD})(?![^\W\d_])", re.IGNORECASE)
_NO_DATE = re.compile(
    r"\W+|\d+[-/.]\d+[-/.]\d+.*|(?:n\W*[ad]|s\W*d|o\W*j|б\W*[гд])\W*|undated|unknown", re.IGNORECASE
)

Groups = str | Sequence[str | int] | None


class Grouping:
    """`texts` lists each text's labels and number of words, where the input was a collection.

    `given` has the groups in their order, or the years at which to cut. `names` are all groups in
    order. `is_ordered` says that this is the order of time, or the given one. `account` names
    the rows or texts whose date, or other label, cannot be used.
    """

    def __init__(
        self,
        table: Table,
        by: str,
        rows: Sequence[Row],
        texts: Sequence[tuple[Row, int]] = (),
        given: Groups = None,
        date_order: str | None = None,
    ) -> None:
        self._table, self._date_order = table, dates.check_order(date_order)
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
        units = [labels for labels, _ in texts] or rows
        values = dict.fromkeys(map(self._value, chain((labels for labels, _ in texts), rows)))
        named = [value for value in values if value != BLANK]
        self._undated: list[str] = []
        self._groups, self.is_ordered = (
            (self._chosen(named, given), True) if given else self._found(named, units)
        )
        if not given:
            self._groups |= {value: BLANK for value in values if value not in self._groups}
        self._causes = {BLANK: f"no {self.name}"} | {
            value: f"a {self.name} that "
            + ("may be of either century" if dates.lacks_century(value) else "cannot be read")
            for value in self._undated
        }
        self.account = self._account(units, bool(texts))
        self.names = list(dict.fromkeys(self._groups.values()))
        if len(self.names) > MOST_GROUPS:
            raise PolysemError(f"--by {by} makes {len(self.names):,} groups, over {MOST_GROUPS:,}")
        self.words: Counter[str | None] = Counter()
        for labels, words in texts:
            self.words[self.group(labels)] += words

    def group(self, row: Row) -> str | None:
        """None for a row outside the given groups."""
        return self._groups.get(self._value(row))

    def fault(self, row: Row) -> str | None:
        """Why a row is in no named group."""
        value = self._value(row)
        return self._causes.get(value, None if value in self._groups else "outside --groups")

    def cited(self, place: object, row: Row) -> str:
        """A row or a text as the account names it, with the value at fault."""
        return f"{place}" + f": {self._value(row)[:40]}" * (self._value(row) != BLANK)

    def source(self, row: Row) -> str:
        """A file of CoNLL-U may hold many documents."""
        return f"{cell(row, self._source)}\t{cell(row, 'document')}".strip()

    def _value(self, row: Row) -> str:
        return self._named(
            cell(row, self._column) if self._column else folder_of(cell(row, self._file))
        )

    def _spelt(self, name: str) -> str:
        name = unicodedata.normalize("NFC", " ".join(name.split())) or BLANK
        name = name.removesuffix(".0") if name[:-2].isdecimal() else name  # as pandas saves a year
        return self._spellings.setdefault(name.casefold(), name)

    def _found(self, values: list[str], units: Sequence[Row]) -> tuple[dict[str, str], bool]:
        """Each value is a group. They come in the order of time, if anything tells it."""
        values = sorted(values, key=_natural)
        times = self._settled(dates.readings(values, self._date_order))
        self._undated = self._without_date(values, times)
        values = list(filterfalse({*self._undated}.__contains__, values))
        if self._are_times(values, times):
            return {value: value for value in sorted(values, key=times.__getitem__)}, True
        if dated := self._by_date_column(values, units):
            return {value: value for value in dated}, True
        if self._are_numbered_periods(values):
            return {value: value for value in values}, True
        values.sort(key=lambda value: times.get(value, float("inf")))
        return {value: value for value in values}, False

    def _settled(self, readings: list[Times]) -> Times:
        first, last = (
            sorted(times, key=times.__getitem__) for times in (readings[0], readings[-1])
        )
        if first != last:
            unclear = next(value for value in first if readings[0][value] != readings[-1][value])
            raise PolysemError(
                f"--by {self.name}: nothing says whether {unclear} has the day or the month first: "
                "give --date-order day or --date-order month"
            )
        return readings[0]

    def _without_date(self, values: list[str], times: Times) -> list[str]:
        """Among dates, what is no date is no group. Among periods, `modern` is one like `1850s`."""
        years = [value for value, time in times.items() if time >= LEAST_PLAIN_YEAR]
        is_of_dates = _DATE_NAME.search(self.name) and not _PERIOD_NAME.search(self.name)
        if len(years) < (1 if is_of_dates else 2):
            return []
        return [v for v in values if v not in times and (is_of_dates or _NO_DATE.fullmatch(v))]

    def _are_times(self, values: list[str], times: Times) -> bool:
        """Not so for `spring 2020` and `autumn 2020`, of which only the year is understood."""
        if not values or len(times) < len(values):
            return False
        is_plain = _TIME_NAME.search(self.name) or max(times.values()) >= LEAST_PLAIN_YEAR
        worded = [times[value] for value in values if re.search(r"[^\W\d]{3}", value)]
        return bool(is_plain) and len({*worded}) == len(worded) and len({*times.values()}) > 1

    def _are_numbered_periods(self, values: list[str]) -> bool:
        """As 1 and 2 are under `period`, and `period 1` and `period 2` anywhere."""
        forms = {re.sub(r"\d+", "0", value.casefold(), count=1) for value in values}
        if len(forms) != 1 or len(re.findall(r"\d+", form := forms.pop())) != 1:
            return False
        if _DATE_NAME.search(self.name) and any(re.fullmatch(r"'?[03-9]\d\D*", v) for v in values):
            return False  # 98, 99 and 01 are years of either century
        is_folder = form == "0" and self.name.lower() == "folder"
        return is_folder or bool(_TIME_NAME.search(f"{self.name} {form}"))

    def _by_date_column(self, values: list[str], units: Sequence[Row]) -> list[str]:
        """The groups as another column dates them, if it does so in one way and without overlap."""
        for column in self._table.columns:
            if column != self._column and _DATE_NAME.search(column):
                pairs = {(self._value(unit), cell(unit, column).strip()) for unit in units}
                readings = dates.readings({date for _, date in pairs}, self._date_order)
                orders = [_succession(values, pairs, times) for times in readings]
                if orders[0] and orders[0] == orders[-1]:
                    return orders[0]
        return []

    def _chosen(self, values: list[str], given: str | Sequence[str | int]) -> dict[str, str]:
        """Each value's group, in the groups' order."""
        items = re.split("[,;]", given) if isinstance(given, str) else map(str, given)
        names = list(dict.fromkeys(self._named(item) for item in items if item.strip()))
        if names and all(re.fullmatch(r"\d{3,4}", n) for n in names) and {*names} != {*values}:
            return self._cut(values, sorted(map(int, names)))
        if unknown := [name for name in names or [str(given)] if name not in values]:
            known = ", ".join(sorted(values, key=_natural)[:20])
            raise PolysemError(f"--groups: {self.name} has no {unknown[0]!r}; it has {known}")
        return {name: name for name in names}

    def _cut(self, values: list[str], cuts: list[int]) -> dict[str, str]:
        """A date has the same year whichever of its day and month comes first."""
        periods = [
            f"before {cuts[0]}",
            *(f"{a}–{b - 1}" for a, b in pairwise(cuts)),
            f"from {cuts[-1]}",
        ]
        times = dates.readings(values, dates.DAY)[0] | dates.readings(values, dates.MONTH)[0]
        if not times:
            short = next(filter(dates.lacks_century, values), None)
            cause = f": {short} may be of either century, so write years in full" if short else ""
            raise PolysemError(f"--groups gives years, but {self.name} holds none{cause}")
        self._undated = [value for value in values if value not in times]
        return {
            v: periods[bisect_right(cuts, times[v])] for v in sorted(times, key=times.__getitem__)
        }

    def _account(self, units: Sequence[Row], are_texts: bool) -> Account:
        kind = "date" if self._undated or _DATE_NAME.search(self.name) else "group label"
        account = Account(Counter({kind: len(units)}))
        for number, unit in enumerate(units, 1):
            if fault := self.fault(unit):
                row = f"row {unit.number if isinstance(unit, NumberedRow) else number}"
                place = cell(unit, self._file) if are_texts else row
                account.leave_out(kind, fault, [self.cited(place, unit)])
        return account


def _succession(groups: list[str], dated: Iterable[tuple[str, str]], times: Times) -> list[str]:
    """The groups from the earliest, or none unless each ends before the next one starts."""
    found = defaultdict(list)
    for group, date in dated:
        if date in times:
            found[group].append(times[date])
    if not all(group in found for group in groups):
        return []
    spans = sorted(((min(found[group]), max(found[group])), group) for group in groups)
    follows = all(a[1] <= b[0] and a != b for (a, _), (b, _) in pairwise(spans))
    return [group for _, group in spans] * follows


def _natural(name: str) -> list[tuple[int, str]]:
    parts = re.split(r"(\d{1,15})", name.casefold())
    return [(int(part), "") if n % 2 else (0, part) for n, part in enumerate(parts)]
