"""The uses of words in a collection of texts, as a table of contexts."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from itertools import starmap
from pathlib import Path

from polysem.clustering.ward import check_size
from polysem.core.errors import PolysemError
from polysem.core.progress import steps
from polysem.core.use import Use
from polysem.corpus.index import HIT_COLUMNS, IndexedText
from polysem.io.tables import NumberedRow, Row, Table
from polysem.text.sentences import REACH, sentence_of
from polysem.text.typography import Span, cleaned_use
from polysem.text.window import cut

SIDE_WORDS = 25


@dataclass
class Hits:
    table: Table
    texts: list[tuple[Row, int]]  # each text's labels and number of words, with or without a hit


def find_hits(
    path: Path, texts: Iterable[IndexedText], words: Sequence[str], account: Callable[[], str]
) -> Hits:
    rows: list[Row] = []
    sizes, counts = [], Counter[str]()
    for text in steps("search", texts):
        sizes.append((text.labels, len(text.numbers)))
        for word, spans in text.find(words).items():
            counts[word] += len(spans)
            check_size(word, counts[word])
            rows += hit_rows(text, word, spans)
    if not rows:
        raise PolysemError(
            f"no form of {', '.join(map(repr, words[:5]))} is in {path}: {account()}"
        )
    columns = list(dict.fromkeys(name for labels, _ in sizes for name in labels))
    return Hits(Table(path, columns + HIT_COLUMNS, starmap(NumberedRow, enumerate(rows, 2))), sizes)


def hit_rows(text: IndexedText, word: str, spans: Sequence[Span]) -> list[Row]:
    lines = text.lines([start for start, _ in spans])
    hits = (_hit(text.clean.typed, *span, word) for span in spans)
    return [text.labels | {"line": line} | hit for line, hit in zip(lines, hits, strict=True)]


def _hit(text: str, start: int, end: int, word: str) -> Row:
    """The context holds the whole sentence, also where that is longer than `SIDE_WORDS`."""
    left = max(start - REACH, 0)
    typed = Use(text[left : end + REACH], start - left, end - left, word)
    use = cleaned_use(typed)
    first, last = sentence_of(use)
    sides = (
        len(re.findall(r"\s+", part))
        for part in (use.text[first : use.start], use.text[use.end : last])
    )
    near = cut(use, *(max(side, SIDE_WORDS) for side in sides))
    values = start, end, typed.form, word, f"{near.start}-{near.end}", near.text
    return dict(zip(HIT_COLUMNS[1:], values, strict=True))
