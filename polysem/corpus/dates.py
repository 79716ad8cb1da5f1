"""A column's dates, read as a column: all its cells put the day and the month in one order."""

import re
from collections.abc import Collection
from contextlib import suppress
from datetime import datetime, timedelta
from functools import lru_cache

from dateutil.parser import parse

from polysem.core.errors import PolysemError
from polysem.corpus.times import time_of

DAY, MONTH = "day", "month"
Times = dict[str, float]  # in years, for the cells that have a time

_MONTH_NAME = r"(?<![a-z])(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)"
_YEAR_LAST = re.compile(r"(\d\d?)(?:[-/.] ?| )(\d\d?)(?:[-/.] ?| )\d{4}(?!\d)")
_COMPACT_YEAR_LAST = re.compile(r"^([0-3]\d)([0-3]\d)((?:1[3-9]|20)\d\d)$")
_COMPACT_MONTH = re.compile(r"((?:1[5-9]|20)\d\d)(0[1-9]|1[0-2])")
_ONE_READING = re.compile(
    rf"\d{{4}}[-/.]\d\d?(?!\d)|\d\d?[-/.]\d{{4}}$|\d{{8}}(?:\d{{6}}|t\d.*)?$"
    rf"|(?=.*\d{{4}}).*{_MONTH_NAME}",
    re.IGNORECASE,
)
_SHORT_YEAR = re.compile(
    rf"(?:\d\d?[-/.]\d\d?[-/.]|\d{{4}}|(?:\d\d?\W)?{_MONTH_NAME}\w*\W+(?:\d\d?\W+)?)\d\d(?!\d)",
    re.IGNORECASE,
)


def check_order(order: str | None) -> str | None:
    if order not in (None, DAY, MONTH):
        raise PolysemError(f"--date-order must be {DAY} or {MONTH}, not {order!r}")
    return order


def readings(cells: Collection[str], order: str | None = None) -> list[Times]:
    """The cells' times. There are two readings where nothing says whether the day comes first."""
    full = _written_out(cells)
    pairs = [found for text in full.values() if (found := _YEAR_LAST.match(text))]
    return [
        {cell: time for cell, text in full.items() if (time := _time(text, first)) is not None}
        for first in ([order] if order else _orders(pairs))
    ]


def lacks_century(cell: str) -> bool:
    return bool(_SHORT_YEAR.match(cell))


def _written_out(cells: Collection[str]) -> dict[str, str]:
    """Compact dates that dateutil would misread get separators. Six digits may be YYMMDD too."""
    six = [cell for cell in cells if re.fullmatch(r"\d{6}", cell)]
    months = {cell: f"{cell[:4]}-{cell[4:]}" for cell in six}
    months = months if all(map(_COMPACT_MONTH.fullmatch, six)) else {}
    return {cell: months.get(cell) or _COMPACT_YEAR_LAST.sub(r"\1/\2/\3", cell) for cell in cells}


def _orders(dates: list[re.Match[str]]) -> list[str]:
    if any(int(date[2]) <= 12 < int(date[1]) <= 31 for date in dates):
        return [DAY]
    if any(int(date[1]) <= 12 < int(date[2]) <= 31 for date in dates):
        return [MONTH]
    return [DAY] if all("." in date[0] for date in dates) else [DAY, MONTH]


@lru_cache(maxsize=2**16)
def _time(text: str, order: str) -> float | None:
    """What is no whole date may still name a year or a period, as 1950-00-00 does."""
    numbers = _YEAR_LAST.match(text)
    if numbers or _ONE_READING.match(text):
        with suppress(ValueError, OverflowError):
            is_day_first = bool(numbers) and order == DAY
            date = parse(text, default=datetime(1, 1, 1), dayfirst=is_day_first, ignoretz=True)
            if numbers and date.day != int(numbers[1 if is_day_first else 2]):
                return None  # dateutil has fallen back on the other order
            if f"{date.year:04}" in text:
                return date.year + (date - datetime(date.year, 1, 1)) / timedelta(366)
    return time_of(text)
