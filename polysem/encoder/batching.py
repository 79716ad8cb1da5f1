"""Batches with little padding."""

from collections.abc import Sequence


def by_length(lengths: Sequence[int], tokens: int) -> list[list[int]]:
    """Row numbers, longest first, in batches of at most `tokens` with the padding."""
    order = sorted(range(len(lengths)), key=lambda n: -lengths[n])
    batches, start = [], 0
    while start < len(order):
        size = max(tokens // max(lengths[order[start]], 1), 1)
        batches.append(order[start : start + size])
        start += size
    return batches
