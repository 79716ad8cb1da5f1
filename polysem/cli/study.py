"""The work of `polysem induce` and `embed`: from any input to a table and a report, or vectors."""

import sys
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from polysem.cli.display import note, show_table
from polysem.core.errors import PolysemError
from polysem.core.use import Use
from polysem.corpus import page
from polysem.corpus.context_table import ContextTable, Found, listed
from polysem.corpus.hits import Hits, find_hits
from polysem.corpus.inventory import Inventory
from polysem.corpus.shares import Grouping
from polysem.io.collection import Metadata
from polysem.io.concordance import ContextReader, read_contexts
from polysem.io.output import SUFFIXES, loss_in_rewriting, write_delimited, write_jsonl, write_table
from polysem.io.places import check_place
from polysem.io.tables import Table
from polysem.io.texts import Input
from polysem.io.vectors import write_vectors
from polysem.text.languages import given_code
from polysem.text.morphology import Morphology

if TYPE_CHECKING:
    from polysem.induction.engine import Engine


@dataclass
class Study:
    source: Path
    output: Path | None
    word: str | None
    by: str | None
    report: Path | None
    metadata: Path | None
    model: str
    language: str | None = None
    _account: list[str] = field(default_factory=list)  # of a folder's files

    def __post_init__(self) -> None:
        self.language = given_code(self.language)
        if not self.source.exists():
            raise PolysemError(f"{self.source}: no such file or folder")

    @cached_property
    def _engine(self) -> "Engine":
        """Loaded late, so that bad input is refused at once."""
        from polysem.induction import engine

        return engine.Engine(self.model)

    def _forms(self, language: str) -> Morphology:
        return self._engine.space.morphology(language)

    def embed(self, output: Path) -> None:
        """A row without its word gets NaN."""
        from polysem.senses.sense_space import embed_uses

        hits = self._read(read_contexts(self.source), None, None)
        contexts = ContextTable(hits.table, self.word, self.language, self._forms)
        uses = {
            number: use
            for word, numbers in contexts.groups.items()
            for number, use in zip(numbers, contexts.uses(self._engine, word), strict=True)
        }
        ordered = [uses.get(n, Use("", 0, 0, "")) for n in range(len(contexts.rows))]
        note(f"model: {self._engine.model.name}\n{contexts.languages()}")
        found = embed_uses(self._engine.space, ordered)
        write_vectors(output, hits.table.columns, contexts.rows, found.vectors, found.stamp())
        if rows := [
            str(r.number) for r, u in zip(contexts.rows, ordered, strict=True) if not u.form
        ]:
            note(f"warning: these rows lack their word, and their vectors are NaN: {listed(rows)}")

    def run(
        self, clusters: int | None, method: str | None, senses: Path | None, keep_labels: bool
    ) -> None:
        table, inputs = read_contexts(self.source), [self.source, self.metadata, senses]

        def loss(replaced: Path) -> str | None:
            if table and self.output and replaced is self.source:
                return loss_in_rewriting(table, self.output)
            return "what it holds"

        check_place(self.output, SUFFIXES, inputs, loss)
        check_place(self.report, [".html", ".htm"], inputs)
        inventory = Inventory.load(senses) if senses else None
        hits = self._read(table, method, inventory)
        contexts = ContextTable(hits.table, self.word, self.language, self._forms)
        by = Grouping(hits.table, self.by, hits.texts) if self.by else None
        if by:
            by.check(contexts.rows)

        note(f"model: {self._engine.model.name}")
        words, lines = [], []
        for found in contexts.fill(self._engine, clusters, method, inventory, keep_labels):
            words += [page.describe(found, hits.table, by)] if self.report else []
            lines += _share_lines(found, by) if by else []
        self._write(contexts)
        if self.report:
            page.write_report(
                self.report, words, self.source.resolve().name, self._engine.model.name
            )
        for line in [contexts.languages(), *lines, *contexts.summary(), *self._account]:
            note(line)

    def _read(self, table: Table | None, method: str | None, inventory: Inventory | None) -> Hits:
        only = next(iter(inventory.words)) if inventory and len(inventory.words) == 1 else None
        if table:
            if self.metadata:
                raise PolysemError("--metadata describes text files: add a column to the table")
            if not table.column("word") and not ContextReader(table).has_hits:
                self.word = self.word or only
            return Hits(table, [])
        self.word = self.word or only
        if not (word := (self.word or "").strip()):
            raise PolysemError(f"{self.source} has texts to search: name the word with --word")
        listing = self.metadata or Metadata.beside(self.source)
        metadata, texts = Metadata(listing) if listing else None, Input(self.source, [listing])
        self._engine.check(method)
        hits = find_hits(texts, word, self._forms, self.language, metadata)
        note(f"searched {len(hits.texts):,} texts, {sum(n for _, n in hits.texts):,} words")
        self._account = [texts.account()] * texts.has_many
        return hits

    def _write(self, contexts: ContextTable) -> None:
        if self.output:
            write_table(self.output, contexts.columns, contexts.rows, contexts.csv_delimiter())
        elif sys.stdout.isatty():
            show_table(contexts.columns, contexts.rows)
        elif self.source.suffix.lower() in (".jsonl", ".ndjson"):
            write_jsonl(sys.stdout, contexts.rows)
        else:
            write_delimited(sys.stdout, contexts.columns, contexts.rows, "\t")


def _share_lines(found: Found, by: Grouping) -> list[str]:
    shares, lines = page.shares_of(found, by), [f"{found.word} by {by.name}:"]
    for row in shares["rows"]:
        cells = zip(page.sense_order(found), row["senses"], strict=True)
        parts = ", ".join(f"{name}: {c['count']} ({c['share']:.0%})" for name, c in cells)
        lines += [f"  {row['group']}  {parts}"] * bool(row["total"])
    if test := shares["test"]:
        lines.append(f"  p = {test.p:.2g} over {test.unit}, Cramér's V = {test.cramers_v:.2f}")
    return lines
