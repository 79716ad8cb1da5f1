"""From character spans to token ids. Uses of one text share a passage; long texts are windowed."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import groupby

from tokenizers import Tokenizer

from polysem.core.use import Use


@dataclass
class Passage:
    ids: list[int]
    spans: list[tuple[int, int]] = field(default_factory=list)  # each target's pieces in `ids`


def to_passages(uses: Sequence[Use], tokenizer: Tokenizer, limit: int) -> list[Passage]:
    """Passages of at most `limit` tokens, whose spans follow the order of `uses`."""
    passages: list[Passage] = []
    for text, group in groupby(uses, key=lambda use: use.text):
        encoded = tokenizer.encode(text)
        ids, offsets = encoded.ids, encoded.offsets
        inner = [i for i, sequence in enumerate(encoded.sequence_ids) if sequence is not None]
        if not inner:  # nothing but white space or characters that the tokenizer drops
            passages.append(Passage(ids, [(0, 1) for _ in group]))
            continue
        head, body, tail = ids[: inner[0]], ids[inner[0] : inner[-1] + 1], ids[inner[-1] + 1 :]
        starts, ends = zip(*(offsets[i] for i in inner), strict=True)
        room, previous = limit - len(head) - len(tail), None
        for use in group:
            first = min(bisect_right(ends, use.start), len(body) - 1)
            last = max(bisect_left(starts, use.end), first + 1)
            left = _window_start(first, len(body), room)
            if left != previous:
                passages.append(Passage(head + body[left : left + room] + tail))
                previous = left
            shift = len(head) - left
            passages[-1].spans.append((first + shift, min(last, left + room) + shift))
    return passages


def _window_start(position: int, length: int, room: int) -> int:
    """Windows overlap by half, and a target gets the one whose middle half holds it."""
    stride = max(room // 2, 1)
    return max(min((position - room // 4) // stride * stride, length - room), 0)
