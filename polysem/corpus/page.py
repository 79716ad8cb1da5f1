"""The report on a corpus study, as one page."""

from collections import Counter
from pathlib import Path
from typing import Any

import numpy as np

from polysem.core.use import Use
from polysem.corpus import portrait
from polysem.corpus.context_table import Found
from polysem.corpus.inventory import NO_SENSE
from polysem.corpus.shares import Grouping, shares
from polysem.induction.source import Floats
from polysem.io.tables import Table, cell
from polysem.report.html import write_page
from polysem.text.languages import name_of
from polysem.text.typography import parts_of
from polysem.text.window import cut

SHOWN_SIDE, COLLOCATE_SIDE = 25, 6  # words


def sense_order(found: Found) -> list[str]:
    """Numbered senses in order, named ones by size, and "no sense" last."""
    sizes = Counter(map(str, found.senses))
    return sorted(sizes, key=lambda s: (s == NO_SENSE, int(s) if s.isdecimal() else -sizes[s], s))


def shares_of(found: Found, by: Grouping) -> dict[str, Any]:
    return shares(found.rows, list(map(str, found.senses)), sense_order(found), by)


def describe(found: Found, table: Table, by: Grouping | None) -> dict[str, Any]:
    """All that the page shows of one word."""
    order, labels, how = (
        sense_order(found),
        np.array(list(map(str, found.senses))),
        found.represented,
    )
    members = [labels == name for name in order]
    lines = [parts_of(cut(use, SHOWN_SIDE)) for use in found.uses]
    neighbours = [_neighbours(found, use) for use in found.uses]
    is_resampled = how and len(order) > 1
    steady = (
        portrait.stability(found.vectors, members, how.rule.refine, how.ward)
        if how and is_resampled
        else []
    )
    senses = [
        {
            "name": name,
            "size": int(own.sum()),
            "examples": [lines[n] for n in portrait.typical(found.uses, found.vectors, own)],
            "collocates": portrait.collocates(neighbours, own),
            "stability": steady[number] if steady else None,
        }
        for number, (name, own) in enumerate(zip(order, members, strict=True))
    ]
    points, source = portrait.plane(found.vectors).round(3).tolist(), table.column("file")
    hits = [
        {
            "text": lines[n],
            "sense": order.index(labels[n]),
            "point": points[n],
            "group": by.group(row) if by else "",
            "source": ":".join(filter(None, (cell(row, source), cell(row, source and "start")))),
            "attention": _shades(*how.attention[n]) if how and how.attention else None,
        }
        for n, row in enumerate(found.rows)
    ]
    return {
        "word": found.word,
        "method": how.method if how else None,
        "languages": [name_of(str(code)) for code in sorted(found.forms, key=str)],
        "is_doubtful": found.is_doubtful,
        "senses": senses,
        "hits": hits,
        "has_attention": bool(how and how.attention),
        "shares": shares_of(found, by) if by else None,
    }


def write_report(path: Path, words: list[dict[str, Any]], source: str, model: str) -> None:
    write_page(path, "word_study", words=words, source=source, model=model)


def _neighbours(found: Found, use: Use) -> set[str]:
    left, form, right = parts_of(cut(use, COLLOCATE_SIDE))
    words = found.forms[use.language].content_words
    return words(f"{left} {right}") - words(f"{form} {found.word}")


def _shades(tokens: list[str], weights: Floats) -> list[tuple[str, float]]:
    shades = (weights / weights.max(initial=1e-9)).tolist()
    return [(token, round(shade, 2)) for token, shade in zip(tokens, shades, strict=True)]
