"""A user's table of contexts, filled in with senses. Every row and column is kept."""

import warnings
from collections.abc import Iterator
from typing import TYPE_CHECKING

from polysem.errors import PolysemError, PolysemWarning
from polysem.formats.russe import first_position
from polysem.formats.tables import Row, Table, cell
from polysem.induction.clustering import check_size
from polysem.induction.scoring import ari_by_word, rows_by_word, weighted_ari
from polysem.progress import progress
from polysem.text.russian import normalize

if TYPE_CHECKING:
    from polysem.induction.inducer import Inducer

FLAG = "polysem_flag"
RUSSE = ["context_id", "word", "gold_sense_id", "predict_sense_id", "positions", "context"]


def word_of(row: Row, column: str | None) -> str:
    return normalize(cell(row, column)).strip()


def labelled_ari(
    rows: list[Row], word: str | None, gold: str, predicted: str
) -> dict[str, tuple[float, int]]:
    """ARI by word, over the rows that have both labels."""
    triples = [(word_of(r, word), *(_label(cell(r, c)) for c in (gold, predicted))) for r in rows]
    triples = [triple for triple in triples if all(triple[1:])]
    return ari_by_word(*zip(*triples, strict=True)) if triples else {}


def _label(text: str) -> str:
    return text.strip().casefold()


class ContextTable:
    def __init__(self, table: Table, word: str | None) -> None:
        self._table, self._text, self._word = table, table.required("text"), table.column("word")
        self._predicted = table.column("predicted") or "predict_sense_id"
        self.columns, self.rows = (
            list(dict.fromkeys([*table.columns, self._predicted])),
            list(table.rows),
        )
        if not self.rows:
            raise PolysemError(f"{table.path} has a header but no contexts")
        if not self._word and not word:
            raise PolysemError(f"{table.path} has no column named word: name the word with --word")
        chosen = normalize(word or "").strip()
        groups = rows_by_word(word_of(row, self._word) or chosen for row in self.rows)
        self._groups = {w: rows for w, rows in groups.items() if w and chosen in ("", w)}
        if not self._groups:
            raise PolysemError(f"no row of {table.path} has {word or 'anything'} as its word")
        for name, rows in self._groups.items():
            check_size(name, len(rows))

    def fill(self, inducer: "Inducer", clusters: int | None, method: str | None) -> None:
        flags = dict.fromkeys(range(len(self.rows)), "not_clustered")
        positions = self._table.column("positions")
        for word, numbers in progress("induce", self._groups.items(), unit="word"):
            rows = [self.rows[n] for n in numbers]
            hints = [first_position(cell(row, positions)) for row in rows]
            found = inducer.induce(
                word, [cell(r, self._text) for r in rows], clusters, method, hints
            )
            for number, row, cluster in zip(numbers, rows, found, strict=True):
                row[self._predicted] = cluster.sense
                flags[number] = "" if cluster.span else "no_target"
        self._flag(flags)

    def _flag(self, flags: dict[int, str]) -> None:
        causes = {"no_target": "lack their word", "not_clustered": "have another word, or none"}
        for flag, cause in causes.items():
            if rows := [str(number + 1) for number, value in flags.items() if value == flag]:
                listed = ", ".join(rows[:20]) + ", ..." * (len(rows) > 20)
                warnings.warn(f"{flag}: these rows {cause}: {listed}", PolysemWarning, stacklevel=2)
        # A RUSSE file keeps its six columns, so there the warning is the flag.
        if FLAG in self.columns or (any(flags.values()) and self.columns != RUSSE):
            self.columns = list(dict.fromkeys([*self.columns, FLAG]))
            for number, row in enumerate(self.rows):
                row[FLAG] = flags[number]

    def csv_delimiter(self) -> str | None:
        is_csv = self._table.path.suffix.lower() == ".csv"
        return "\t" if self.columns == RUSSE else self._table.delimiter if is_csv else None

    def summary(self) -> Iterator[str]:
        gold = self._table.column("gold")
        rows = [self.rows[n] for numbers in self._groups.values() for n in numbers]
        if gold and (scores := labelled_ari(rows, self._word, gold, self._predicted)):
            yield f"ARI {weighted_ari(scores):.3f}"
