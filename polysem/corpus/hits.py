"""The uses of words in a collection of texts, as a table of contexts."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from itertools import count, starmap
from pathlib import Path

from polysem.clustering.ward import check_size
from polysem.core.errors import PolysemError
from polysem.core.progress import steps
from polysem.core.use import Use
from polysem.corpus.index import HIT_COLUMNS, IndexedText
from polysem.io.tables import NumberedRow, Row, Table
from polysem.model.hits import judge, left_out
from polysem.model.model import Model
from polysem.text.languages import name_of
from polysem.text.morphology import Morphology
from polysem.text.sentences import REACH, sentence_of
from polysem.text.typography import Span, cleaned_use
from polysem.text.window import cut

SIDE_WORDS, FEWEST_WORDS = 25, 4
_BLANK_LINE = re.compile(r"\n[^\S\n]*\n|\r[^\S\r\n]*\r(?!\n)")
# Also a line that ends with its sentence: the next one may be about anything.
_PARAGRAPH_END = re.compile(
    rf"{_BLANK_LINE.pattern}|(?:(?<=\w\w[.!?…。])|(?<=[.!?…][\"”»)]))[ \t]*(?:\r\n?|\n)(?![a-zа-я])"
)


@dataclass
class Hits:
    table: Table
    texts: list[tuple[Row, int]]  # each text's labels and number of words, with or without a hit
    notes: list[str] = field(default_factory=list)  # on the forms that were left out


def find_hits(
    model: Model,
    path: Path,
    texts: Iterable[IndexedText],
    words: Sequence[str],
    account: Callable[[], str],
    keeps_names: bool = False,
) -> Hits:
    found: dict[str, list[tuple[int, Row, Use]]] = {word: [] for word in words}
    sizes, searched, order = [], dict[str, None](), count()
    parents: dict[str, str] = {}
    for text in steps("search", texts):
        sizes.append((text.labels, len(text.numbers)))
        forms = text.vocabulary.forms
        searched |= {f"{_named(forms, word)} in {name_of(forms.code)}": None for word in words[:5]}
        parents |= {w: lemma for w in words if (lemma := forms.inflected_from(w))}
        for word, spans in text.find(words).items():
            check_size(word, len(found[word]) + len(spans))
            rows = hit_rows(text, word, spans)
            found[word] += [(next(order), row, _use(row, forms.code)) for row in rows]
    kept: dict[int, Row] = {}
    notes = [f"searched for {w} as a word, not for all forms of {x}" for w, x in parents.items()]
    for word, hits in found.items():
        uses = [use for _, _, use in hits]
        reasons = left_out(model, uses, judge(model, uses, with_names=not keeps_names), keeps_names)
        kept |= {n: row for (n, row, _), reason in zip(hits, reasons, strict=True) if not reason}
        notes += left_out_note(word, reasons)
    if not kept:
        causes = [account(), f"searched for {', '.join(list(searched)[:5])}", *notes[:5]]
        raise PolysemError(
            f"no form of {', '.join(map(repr, words[:5]))} is in {path}: {'; '.join(causes)}"
        )
    columns = list(dict.fromkeys(name for labels, _ in sizes for name in labels))
    numbered = starmap(NumberedRow, enumerate(map(kept.__getitem__, sorted(kept)), 2))
    return Hits(Table(path, columns + HIT_COLUMNS, numbered), sizes, notes)


def left_out_note(word: str, reasons: Iterable[str | None]) -> list[str]:
    counts = Counter(filter(None, reasons))
    parts = " and ".join(f"{number:,} {reason}" for reason, number in counts.items())
    return [f"left out of {word}'s forms: {parts}"] * bool(counts)


def _named(forms: Morphology, word: str) -> str:
    return " or ".join(sorted(forms.named(word)))


def _use(row: Row, language: str) -> Use:
    start, end = map(int, row["positions"].split("-"))
    return Use(row["context"], start, end, row["word"], language=language)


def hit_rows(text: IndexedText, word: str, spans: Sequence[Span]) -> list[Row]:
    lines = text.lines([start for start, _ in spans])
    hits = (_hit(text.clean.typed, *span, word) for span in spans)
    return [text.labels | {"line": line} | hit for line, hit in zip(lines, hits, strict=True)]


def _between(border: re.Pattern[str], text: str, start: int, end: int) -> Span:
    left = max(start - REACH, 0)
    left = max((gap.end() for gap in border.finditer(text, left, start)), default=left)
    return left, gap.start() if (gap := border.search(text, end, end + REACH)) else end + REACH


def _hit(text: str, start: int, end: int, word: str) -> Row:
    """The context holds the whole sentence, even one over `SIDE_WORDS`, and no other paragraph."""
    left, right = _between(_PARAGRAPH_END, text, start, end)
    if len(text[left:right].split(maxsplit=FEWEST_WORDS)) < FEWEST_WORDS:  # as in a dialogue
        left, right = _between(_BLANK_LINE, text, start, end)
    typed = Use(text[left:right], start - left, end - left, word)
    use = cleaned_use(typed)
    first, last = sentence_of(use)
    sides = (
        len(re.findall(r"\s+", part))
        for part in (use.text[first : use.start], use.text[use.end : last])
    )
    near = cut(use, *(max(side, SIDE_WORDS) for side in sides))
    values = start, end, typed.form, word, f"{near.start}-{near.end}", near.text
    return dict(zip(HIT_COLUMNS[1:], values, strict=True))
