"""The work of `polysem disambiguate`: answering any input, in resumable batches."""

import re
import sys
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import chain, groupby
from pathlib import Path
from typing import TYPE_CHECKING, Any

from polysem.cli.answers import COLUMNS, as_row, write_conllu, write_keys, write_rows
from polysem.cli.display import note, show_account
from polysem.cli.options import DictionaryNames
from polysem.core import cache, processes
from polysem.core.account import Account
from polysem.core.batching import in_groups
from polysem.core.errors import PolysemError
from polysem.core.keys import content_key
from polysem.core.overlap import Overlapped
from polysem.core.progress import progress
from polysem.core.use import Use
from polysem.datasets.framework import is_framework, read_framework
from polysem.dictionaries.sense import given_tag, pos_of
from polysem.dictionaries.wordnet import parse_pos
from polysem.io import conllu, tables
from polysem.io.concordance import ContextReader
from polysem.io.documents import Document, read_documents, read_standard_input
from polysem.io.output import SUFFIXES
from polysem.io.packed import File, unzipped
from polysem.io.places import check_place
from polysem.io.tables import Aliases, Row, Table, cell, read_table
from polysem.io.texts import Input
from polysem.text.folding import folded
from polysem.text.languages import cell_code, given_code, name_of, prepare_detector

if TYPE_CHECKING:
    from polysem import Disambiguator

BATCH_CHARACTERS, BATCH_INSTANCES = 16_000, 512

Rows = list[dict[str, Any]]


@dataclass
class BulkDisambiguation:
    model: str
    wordnet: Path | None
    word: str | None
    pos: str | None
    as_json: bool
    output: Path | None
    language: str | None = None
    dictionaries: DictionaryNames = field(default_factory=DictionaryNames)
    min_score: float | None = None
    aliases: Aliases = field(default_factory=dict)

    def __post_init__(self) -> None:
        self.pos, self.language = parse_pos(self.pos), given_code(self.language)
        self._account = Account()  # of the dictionaries and the answers
        self._tables: dict[str, Account] = {}  # by file, from the latest pass
        self._languages: dict[str, None] = {}  # of the answers
        self._parsed: File | None = None  # a CoNLL-U file whose own lines are the output

    @cached_property
    def _disambiguator(self) -> "Disambiguator":
        """Loaded late, so that bad input is refused at once."""
        if not self.language:
            prepare_detector()
        from polysem import Dictionary, Disambiguator
        from polysem.dictionaries.several import is_english_wordnet

        listed = self.dictionaries.opened()
        if isinstance(listed, str) and not is_english_wordnet(listed):
            listed = Dictionary(listed)
        if isinstance(listed, Dictionary):
            self._account.add(listed.account.of("dictionary"))
        return Disambiguator(self.model, self.wordnet, listed, self.min_score)

    def on_text(self, text: str) -> None:
        self._check_place(Path("/dev/stdin") if text == "-" else None, SUFFIXES)
        self._on_documents(read_standard_input() if text == "-" else [Document(text, {})], [], None)
        show_account(self._account)

    def on_files(self, path: Path) -> None:
        if path.suffix.lower() == ".xml" and is_framework(path):
            self._on_framework(path)
            return
        is_parsed = unzipped(path).suffix.lower() in conllu.SUFFIXES
        self._check_place(path, (*SUFFIXES, *conllu.SUFFIXES * is_parsed))
        wants_lines = self.output.suffix.lower() in conllu.SUFFIXES if self.output else True
        self._parsed = unzipped(path) if is_parsed and wants_lines and not self.as_json else None
        source, total, has_rows = Input(path), None, False

        def documents(file: File, name: str) -> Iterator[Document]:
            labels = {"file": name} if source.has_many else {}
            if not tables.is_table(file):
                yield from read_documents(file, labels)
                return
            yield from _row_documents(table := read_table(file, self.aliases), labels)
            self._tables[name] = table.account

        # A first pass finds what is broken before any work is done. A pipe can be read only once.
        if path.is_file() or path.is_dir():
            total = 0
            for document in source.read(documents):
                total, has_rows = total + len(document.text), has_rows or "id" in document.labels
                self._pos_of(document)
        labels = ["file"] * source.has_many + ["id"] * has_rows
        self._on_documents(source.read(documents), labels, total, source)
        account = Account()
        for part in (source.account, *self._tables.values(), self._account):
            account.add(part)
        show_account(account)

    def _check_place(self, source: Path | None, suffixes: Sequence[str]) -> None:
        inputs = [source, self.wordnet, *self.dictionaries.paths()]
        check_place(self.output, () if self.as_json else suffixes, inputs)

    def _pos_of(self, document: Document) -> str | None:
        try:
            return self.pos or parse_pos(document.pos)
        except PolysemError as error:
            raise PolysemError(f"{document.row}: {error}") from None

    def _on_framework(self, path: Path) -> None:
        self._check_place(path, ())
        if self.word or self.pos:
            raise PolysemError("framework XML names its own targets: leave out --word and --pos")
        if self.min_score:
            raise PolysemError("framework XML always gets an answer: leave out --min-score")
        self.min_score = 0
        uses = list(read_framework(path))
        language = self.language or self._disambiguator.detect([use.text for use in uses])

        def work(batch: list[Use]) -> Rows:
            results = self._disambiguator.disambiguate_uses(batch, language)
            return [{"id": use.id, **as_row(r)} for use, r in zip(batch, results, strict=True)]

        self._account.read["instance"] = len(uses)
        suffix = self.output.suffix.lower() if self.output else None
        batches = in_groups(uses, lambda _: 1, BATCH_INSTANCES)
        with self._rows(batches, work, len, len(uses), "word") as rows:
            if self.as_json or (suffix in SUFFIXES and suffix != ".txt"):
                self._write(["id"], map(self._unanswered, rows))
            else:
                write_keys(self.output, map(self._unanswered, rows))
        self._finish()
        show_account(self._account)

    def _unanswered(self, row: Row) -> Row:
        if not row["sense_key"]:
            self._account.leave_out("instance", f"no answer: {row['reason']}", [row["id"]])
        return row

    def _on_documents(
        self,
        documents: Iterable[Document],
        labels: list[str],
        total: int | None,
        source: Input | None = None,
    ) -> None:
        def size(batch: list[Document]) -> int:
            return sum(len(document.text) for document in batch)

        batches = in_groups(documents, lambda document: len(document.text), BATCH_CHARACTERS)
        with self._rows(batches, self._answer, size, total, "char") as rows:
            if (first := next(rows, None)) is None and self.word:
                read = f": {source.account}" if source and source.has_many else ""
                raise PolysemError(f"the word {self.word!r} is not in the text{read}")
            if first is None:
                note("warning: the input has no words to answer for")
            self._write(labels, chain([first] if first else [], rows))
        self._finish()

    def _answer(self, batch: list[Document]) -> Rows:
        runs = groupby(batch, lambda document: document.uses is None)
        answer = {True: self._answer_texts, False: self._answer_words}
        return [row for is_raw, run in runs for row in answer[is_raw](list(run))]

    def _answer_words(self, batch: list[Document]) -> Rows:
        """Of sentences that come with their lemmas and tags."""
        words = [
            (document, replace(use, pos=given_tag(use.pos)))
            for document in batch
            for use in document.uses or []
            if not self.word or _has_word(use, self.word)
            if self.pos in (None, pos_of(use.pos))
        ]
        language = self.language or self._disambiguator.detect([d.text for d in batch])
        results = self._disambiguator.disambiguate_uses([use for _, use in words], language)
        return [
            document.labels | {"line": int(use.id)} | as_row(result)
            for (document, use), result in zip(words, results, strict=True)
        ]

    def _answer_texts(self, batch: list[Document]) -> Rows:
        queries = [
            (d.text, self.word or d.word, self._pos_of(d), self.language or d.language)
            for d in batch
        ]
        rows, model = [], self._disambiguator
        answers = model.disambiguate_batch(queries)
        for document, query, results in zip(batch, queries, answers, strict=True):
            for result in results:
                span = {
                    "start": result.start + document.offset,
                    "end": result.end + document.offset,
                }
                rows.append(document.labels | as_row(result) | span)
            if document.row and not results:  # every id comes back
                reason = f"the word {query[1]!r} is not in the text" if query[1] else "no words"
                gap = {
                    "status": "no_target",
                    "reason": reason,
                    "alternatives": [],
                    "model": model.model,
                }
                rows.append(document.labels | dict.fromkeys(COLUMNS) | gap)
        return rows

    def _journal(self, rank: int) -> Path:
        job = [str(self.output and self.output.resolve()), str(self.wordnet), self.word, self.pos]
        key = content_key(job, self.language, self._disambiguator.fingerprint, rank)
        return cache.entry("journals", key, ".jsonl")

    @contextmanager
    def _rows(
        self,
        batches: Iterable[Any],
        work: Callable[[Any], Rows],
        size: Callable[[Any], int],
        total: int | None,
        unit: str,
    ) -> Iterator[Iterator[Row]]:
        """Several processes take the batches in turn. Only the first returns, with all rows."""
        rank = processes.rank()

        def share() -> Iterator[Any]:
            with progress(
                "disambiguate", total=total, unit=unit, unit_scale=True, leave=False
            ) as bar:
                for turn in in_groups(batches, lambda _: 1, processes.count()):
                    yield turn[rank] if rank < len(turn) else []
                    bar.update(sum(map(size, turn)))

        journal = self._journal(rank) if self.output else None
        with Overlapped(work, shared := share()) as overlapped:
            is_piped = total is None  # so the next batch may be long in coming
            mine, answer = (shared, work) if is_piped else (iter(overlapped), overlapped.answer)
            done = cache.resumed(journal, mine, answer) if journal else map(answer, mine)
            rows = (row for part in done for rows in processes.gather(part) for row in rows)
            if rank:
                deque(rows, maxlen=0)
                sys.exit()
            yield map(self._noted, rows)

    def _noted(self, row: Row) -> Row:
        self._languages |= {row["language"]: None} if row["language"] else {}
        if row["status"] == "no_target" and row["start"] is None and "id" in row:
            name = f"{row['file']}: " if "file" in row else ""
            reason = "no words" if row["reason"] == "no words" else "the text lacks its word"
            self._account.leave_out("row", reason, [f"{name}id {row['id']}"])
        return row

    def _write(self, labels: list[str], rows: Iterator[Row]) -> None:
        if self._parsed:
            write_conllu(self.output, self._parsed, rows)
        else:
            write_rows(self.output, labels, rows, self.as_json)

    def _finish(self) -> None:
        note(f"model: {self._disambiguator.model}")
        if self._languages:
            note(f"language: {'; '.join(map(name_of, self._languages))}")
        for rank in range(processes.count() if self.output else 0):
            cache.discard(self._journal(rank))


def _row_documents(table: Table, labels: Row) -> Iterator[Document]:
    reader, (name, word, pos) = ContextReader(table), map(table.column, ("id", "word", "pos"))
    language = table.column("language")
    for number, row in enumerate(table.rows, 1):
        row_labels = {**labels, "id": row.get(name) if name else number}
        sought = cell(row, word).strip() or (reader.hit(row) if reader.has_hits else "")
        place, code = f"{table.path}, row {row.number}", cell_code(cell(row, language))
        target = sought or None, cell(row, pos).strip() or None
        yield Document(reader.context(row)[0], row_labels, 0, *target, place, code)


def _has_word(use: Use, word: str) -> bool:
    """As its form or its lemma, which may have a particle after it or a mark between its parts."""
    verb, _, particle = (lemma := folded(use.lemma)).partition(" ")
    spellings = folded(use.form), lemma, verb, particle + verb
    return folded(word) in (*spellings, *(re.sub("[#_]", "", x) for x in spellings))
