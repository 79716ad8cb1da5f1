"""How a word changed: its senses' shares in each group, and the uses that show them best."""

from collections.abc import Sequence

import numpy as np
from scipy.stats import fisher_exact

from polysem.change.results import SenseChange
from polysem.change.sample import Drawn
from polysem.corpus import portrait
from polysem.corpus.page import sentence, source_of
from polysem.corpus.profiles import Profiles
from polysem.corpus.shares import LEVEL
from polysem.io.tables import Table

RARE = 0.25  # of a sense's share in one group: under that, the other group hardly has it


def explain(
    profiles: Profiles,
    drawn: Sequence[Drawn],
    groups: Sequence[str],
    sides: tuple[list[str], list[str]],
    table: Table,
) -> list[SenseChange]:
    """`sides` are the groups before the change, and those after it."""
    found, use_groups = profiles.found, np.array([use.group for use in drawn])
    before, after = (np.isin(use_groups, side) for side in sides)
    senses = []
    for name, members in zip(profiles.order, profiles.members, strict=True):
        counts = {group: int((members & (use_groups == group)).sum()) for group in groups}
        shares = {
            group: round(count / (use_groups == group).sum(), 4) for group, count in counts.items()
        }
        best = (
            portrait.typical(found.uses, found.vectors, members & (use_groups == g))[:1]
            for g in groups
        )
        examples = [_example(drawn[n], table) for rows in best for n in rows]
        trend = _trend(members[before], members[after])
        senses.append(
            SenseChange(
                name,
                profiles.names[name],
                counts,
                {g: float(x) for g, x in shares.items()},
                trend,
                found.is_new(name),
                examples,
            )
        )
    return senses


def _trend(before: portrait.Members, after: portrait.Members) -> str | None:
    low, high = sorted([before.mean(), after.mean()])
    counts = [[side.sum(), (~side).sum()] for side in (before, after)]
    if low > RARE * high or fisher_exact(counts).pvalue > LEVEL:
        return None
    return "gained" if after.mean() > before.mean() else "lost"


def _example(drawn: Drawn, table: Table) -> dict[str, str]:
    left, form, right = sentence(drawn.use)
    source = source_of(drawn.row, table)
    return {"group": drawn.group, "left": left, "form": form, "right": right, "source": source}
