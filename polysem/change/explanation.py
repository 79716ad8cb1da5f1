"""How a word changed: its senses' shares in each group, and the uses that show them best."""

from collections.abc import Callable, Sequence

import numpy as np

from polysem.change.measure import GroupedUses, Numbers
from polysem.change.results import SenseChange
from polysem.change.sample import Drawn
from polysem.corpus import portrait
from polysem.corpus.page import sentence, source_of
from polysem.corpus.profiles import Profiles
from polysem.corpus.shares import LEVEL, difference
from polysem.io.tables import Table

RARE = 0.25  # of a sense's share in one group: under that, the other group hardly has it
GAINED, LOST = "gained", "lost"


def explain(
    profiles: Profiles,
    drawn: Sequence[Drawn],
    groups: Sequence[str],
    trends: Callable[[portrait.Members], str | None],
    table: Table,
) -> list[SenseChange]:
    """`trends` says what became of the sense that has these uses."""
    found, use_groups = profiles.found, np.array([use.group for use in drawn])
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
        senses.append(
            SenseChange(
                name,
                profiles.names[name],
                counts,
                {g: float(x) for g, x in shares.items()},
                trends(members),
                found.is_new(name),
                examples,
            )
        )
    return senses


def trends_between(
    uses: GroupedUses, between: tuple[int, int], groups: Sequence[str], is_ordered: bool
) -> Callable[[portrait.Members], str | None]:
    """Gained or lost where time has a direction, and otherwise more in one of the two groups."""
    if is_ordered:
        sides, wording = (uses.groups >= between[1]).astype(np.intp), [LOST, GAINED]
    else:
        sides = np.select([uses.groups == n for n in between], [0, 1], -1)
        wording = [more_in(groups[n]) for n in between]

    def worded(members: portrait.Members) -> str | None:
        said = trend(members, sides, uses.sources)
        return said and wording[said == GAINED]

    return worded


def more_in(group: str) -> str:
    return f"more in {group}"


def trend(members: portrait.Members, sides: Numbers, sources: Sequence[str]) -> str | None:
    """Gained or lost, from side 0 to side 1. A use with any other side is not compared."""
    before, after = members[sides == 0].mean(), members[sides == 1].mean()
    if min(before, after) > RARE * max(before, after):
        return None
    rows = np.flatnonzero(np.isin(sides, [0, 1])).tolist()
    test = difference(sides[rows].tolist(), members[rows].tolist(), [sources[n] for n in rows])
    if test is None or test.p > LEVEL:
        return None
    return GAINED if after > before else LOST


def _example(drawn: Drawn, table: Table) -> dict[str, str]:
    left, form, right = sentence(drawn.use)
    source = source_of(drawn.row, table)
    return {"group": drawn.group, "left": left, "form": form, "right": right, "source": source}
