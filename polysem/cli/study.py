"""The work of `polysem induce`: from any input to a table, shares by group, and a report."""

import sys
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from polysem.cli.display import note, show_table
from polysem.core.errors import PolysemError
from polysem.corpus import page
from polysem.corpus.context_table import ContextTable, Found
from polysem.corpus.hits import Hits, find_hits
from polysem.corpus.inventory import Inventory
from polysem.corpus.shares import Grouping
from polysem.io.collection import Metadata, read_collection
from polysem.io.concordance import ContextReader, read_contexts
from polysem.io.output import check_output, write_delimited, write_jsonl, write_table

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

    @cached_property
    def _engine(self) -> "Engine":
        """Loaded late, so that bad input is refused at once."""
        from polysem.induction import engine

        return engine.Engine(self.model)

    def run(self, clusters: int | None, method: str | None, senses: Path | None) -> None:
        check_output(self.output)
        check_output(self.report, [".html", ".htm"])
        inventory = Inventory.load(senses) if senses else None
        hits = self._read(method, inventory)
        contexts = ContextTable(hits.table, self.word)
        by = Grouping(hits.table, self.by, hits.texts) if self.by else None
        if by:
            by.check(contexts.rows)

        note(f"model: {self._engine.model.name}")
        words, lines = [], []
        for found in contexts.fill(self._engine, clusters, method, inventory):
            words += [page.describe(found, hits.table, by)] if self.report else []
            lines += _share_lines(found, by) if by else []
        self._write(contexts)
        if self.report:
            page.write_report(
                self.report, words, self.source.resolve().name, self._engine.model.name
            )
        for line in [*lines, *contexts.summary()]:
            note(line)

    def _read(self, method: str | None, inventory: Inventory | None) -> Hits:
        source = self.source
        if not source.exists():
            raise PolysemError(f"{source}: no such file or folder")
        only = next(iter(inventory.words)) if inventory and len(inventory.words) == 1 else None
        is_collection = source.is_dir() or source.suffix.lower() in (".fb2", ".zip")
        if not is_collection and (table := read_contexts(source)):
            if self.metadata:
                raise PolysemError("--metadata describes text files: add a column to the table")
            if not table.column("word") and not ContextReader(table).has_hits:
                self.word = self.word or only
            return Hits(table, [])
        self.word = self.word or only
        if not (word := (self.word or "").strip()):
            raise PolysemError(f"{source} has texts to search: name the word with --word")
        if self.output and self.output.exists() and source.samefile(self.output):
            raise PolysemError(f"{source} is the input: name another file to write")
        listing = self.metadata or Metadata.beside(source)
        metadata = Metadata(listing) if listing else None
        own = {path.resolve() for path in (self.output, listing) if path}
        spans = self._engine.language(word, method).spans
        hits = find_hits(source, read_collection(source, own), word, spans, metadata)
        note(f"searched {len(hits.texts):,} texts, {sum(n for _, n in hits.texts):,} words")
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
        listed = ", ".join(f"{name}: {c['count']} ({c['share']:.0%})" for name, c in cells)
        lines += [f"  {row['group']}  {listed}"] * bool(row["total"])
    if test := shares["test"]:
        lines.append(f"  p = {test.p:.2g} over {test.unit}, Cramér's V = {test.cramers_v:.2f}")
    return lines
