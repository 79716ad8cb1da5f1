"""A word's senses for use outside the report: as rows of a table, and as figures."""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

import numpy as np

from polysem.core.use import Use
from polysem.corpus import page, portrait
from polysem.corpus.groups import Grouping
from polysem.corpus.profiles import Profiles
from polysem.io.output import Items
from polysem.io.tables import Row
from polysem.report.figures import map_figure, shares_figure

if TYPE_CHECKING:
    from matplotlib.figure import Figure

EXAMPLES = 3
COLUMNS = ["word", "sense", "name", "count", "share", "attestation", "new"]
COLUMNS += ["collocates", "examples", "nearest"]


def columns(by: Grouping | None) -> list[str]:
    groups = by.names if by else []
    return COLUMNS + [f"{value}_{group}" for group in groups for value in ("count", "share")]


def sense_rows(profiles: Profiles, rows: Sequence[Row], by: Grouping | None) -> Iterator[Row]:
    """A group in which the word has no use gets counts of zero, and no shares."""
    found = page.shares_of(profiles, rows, by)["rows"] if by else []
    cells = {row["group"]: row["senses"] for row in found if row["total"]}
    for number, sense in enumerate(profiles.records()):
        row: Row = {
            "word": sense.word,
            "sense": sense.sense,
            "name": sense.name,
            "count": sense.count,
            "share": round(sense.share, 4),
            "attestation": sense.attestation,
            "new": sense.is_new,
            "collocates": Items(sense.collocates),
            "examples": _sentences(sense.examples),
            "nearest": _sentences(sense.candidates),
        }
        for group in by.names if by else []:
            cell = cells[group][number] if group in cells else None
            row[f"count_{group}"] = cell["count"] if cell else 0
            row[f"share_{group}"] = round(cell["share"], 4) if cell else None
        yield row


def _sentences(uses: Sequence[Use]) -> Items:
    return Items(map(page.one_line, uses[:EXAMPLES]))


def figures(
    profiles: Profiles, rows: Sequence[Row], by: Grouping | None
) -> Iterator[tuple[str, "Figure"]]:
    """Each with its name. They leave out the senses and the groups that have no use."""
    if not profiles.present:
        return
    word, used = profiles.found.word, [n for n, uses in enumerate(profiles.members) if uses.any()]
    names = [(profiles.order[n], profiles.names[profiles.order[n]]) for n in used]
    senses = [sense if name in ("", sense) else f"{sense}: {name}" for sense, name in names]
    points = portrait.plane(profiles.found.vectors[profiles.present].astype(np.float32))
    yield "map", map_figure(points, senses, [profiles.members[n] for n in used], word)
    if by and (found := [r for r in page.shares_of(profiles, rows, by)["rows"] if r["total"]]):
        groups = [f"{row['group']} (n = {row['total']:,})" for row in found]
        shares = [[row["senses"][n]["share"] for n in used] for row in found]
        yield "shares", shares_figure(groups, senses, shares, f"{word} by {by.name}")
