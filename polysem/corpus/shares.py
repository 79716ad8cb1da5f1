"""How the senses' shares differ between groups of texts."""

import unicodedata
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from scipy.stats import binomtest

from polysem.core.errors import PolysemError
from polysem.corpus.hits import folder_of
from polysem.io.tables import Row, Table, cell

PERMUTATIONS = 1999
BLANK = "(blank)"
MOST_GROUPS = 5000


class Grouping:
    """`texts` lists each text's labels and number of words, where the input was a collection."""

    def __init__(self, table: Table, by: str, texts: Sequence[tuple[Row, int]] = ()) -> None:
        self.name, self._file = by, table.column("file")
        self._column = table.named(by) or (self._file if by.lower() == "file" else None)
        if not self._column and not (by.lower() == "folder" and self._file):
            columns = ", ".join(table.columns)
            raise PolysemError(f"--by {by}: {table.path} has no such column; there are {columns}")
        self._spellings: dict[str, str] = {}
        self.words: Counter[str] = Counter()
        for labels, words in texts:
            self.words[self.group(labels)] += words

    def group(self, row: Row) -> str:
        name = cell(row, self._column) if self._column else folder_of(cell(row, self._file))
        name = unicodedata.normalize("NFC", " ".join(name.split())) or BLANK
        return self._spellings.setdefault(name.casefold(), name)

    def check(self, rows: Sequence[Row]) -> None:
        if (size := len({*map(self.group, rows)})) > MOST_GROUPS:
            raise PolysemError(f"--by {self.name} makes {size:,} groups, over {MOST_GROUPS:,}")

    def source(self, row: Row) -> str:
        return cell(row, self._file)


@dataclass
class Difference:
    p: float
    cramers_v: float
    unit: str  # what was shuffled


def share_rows(counts: pd.DataFrame, words: Counter[str]) -> list[dict[str, Any]]:
    """`counts` has a row for each group and a column for each sense. Intervals are Wilson's 95%."""
    rows = []
    for group, own in counts.iterrows():
        total, size = int(own.sum()), words.get(str(group))
        cells = []
        for count in map(int, own):
            low, high = binomtest(count, total).proportion_ci(method="wilson") if total else (0, 1)
            share, rate = count / max(total, 1), 1e6 * count / size if size else None
            cells.append({"count": count, "share": share, "low": low, "high": high, "rate": rate})
        rows.append({"group": group, "total": total, "words": size, "senses": cells})
    return rows


def difference(
    groups: Sequence[str], senses: Sequence[str], sources: Sequence[str]
) -> Difference | None:
    """A permutation test of chi-squared. Hits of one text are alike, so where groups are made of
    whole texts, and some group has several, the texts are shuffled rather than the hits.
    """
    group, sense, source = (pd.factorize(np.array(x))[0] for x in (groups, senses, sources))
    if group.max() == 0 or sense.max() == 0:
        return None
    by_text = len(set(zip(source, group, strict=True))) == source.max() + 1 > group.max() + 1
    unit = source if by_text else np.arange(len(group))
    owner = np.zeros(unit.max() + 1, dtype=np.intp)
    owner[unit] = group
    shape = group.max() + 1, sense.max() + 1

    def chi_squared(owners: NDArray[np.intp]) -> float:
        seen = np.bincount(owners[unit] * shape[1] + sense, minlength=shape[0] * shape[1])
        table = seen.reshape(shape)
        expected = np.outer(table.sum(1), table.sum(0)) / len(sense)
        return float(((table - expected) ** 2 / expected).sum())

    rng, observed = np.random.default_rng(0), chi_squared(owner)
    larger = sum(
        chi_squared(rng.permutation(owner)) >= observed - 1e-9 for _ in range(PERMUTATIONS)
    )
    strength = (observed / len(sense) / (min(shape) - 1)) ** 0.5
    return Difference((larger + 1) / (PERMUTATIONS + 1), strength, "texts" if by_text else "hits")


def shares(
    rows: Sequence[Row], senses: Sequence[str], order: list[str], by: Grouping
) -> dict[str, Any]:
    """`order` lists the senses. A group with texts but no hit is listed too."""
    groups = [by.group(row) for row in rows]
    sizes = by.words if set(groups) <= set(by.words) else Counter()  # not so for `--by form`
    names = sorted(
        {*groups, *sizes}, key=lambda n: (0, float(n), n) if n.isdecimal() else (1, 0, n)
    )
    counts = pd.crosstab(np.array(groups), np.array(senses)).reindex(
        names, columns=order, fill_value=0
    )
    test = difference(groups, senses, [by.source(row) for row in rows])
    return {"by": by.name, "rows": share_rows(counts, sizes), "test": test}
