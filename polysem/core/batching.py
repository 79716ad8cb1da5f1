"""Forming batches."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import TypeVar

Item = TypeVar("Item")


def by_length(lengths: Sequence[int], tokens: int, padded: bool = True) -> list[list[int]]:
    """Row numbers, longest first, in batches of at most `tokens` with the padding, if any."""
    order = sorted(range(len(lengths)), key=lambda n: -lengths[n])
    batches, start = [], 0
    while start < len(order):
        size = max(tokens // max(lengths[order[start]], 1), 1)
        rows = order[start : start + size]
        batches.append([n for n in rows if padded or lengths[n] == lengths[rows[0]]])
        start += len(batches[-1])
    return batches


def in_groups(
    items: Iterable[Item], size: Callable[[Item], int], limit: int
) -> Iterator[list[Item]]:
    """Consecutive items, lazily. A group ends once its sizes reach `limit`."""
    group, total = [], 0
    for item in items:
        group.append(item)
        total += max(size(item), 1)
        if total >= limit:
            yield group
            group, total = [], 0
    if group:
        yield group
