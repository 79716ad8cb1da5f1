"""A dictionary's entries, ranked by how much they need revision."""

import shlex
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import asdict, replace
from pathlib import Path
from typing import Any

import numpy as np

from polysem.audit.findings import Quoter, findings_of, lacking_entry, need_of, unlisted_count
from polysem.audit.results import NO_ENTRY, EntryAudit, entry_row
from polysem.audit.sources import ListedContexts, SearchedTexts
from polysem.change.encoding import encoding_order
from polysem.change.ranking import MOST_OF_WORD
from polysem.change.sample import Sample
from polysem.core import arguments
from polysem.core.account import Account, counted
from polysem.core.errors import PolysemError
from polysem.core.progress import progress, steps
from polysem.core.use import Use
from polysem.core.vectors import Vectors
from polysem.corpus.corpus import Corpus, existing
from polysem.corpus.inputs import Source, contexts_of, table_of, words_of
from polysem.corpus.page import SUFFIXES as PAGES
from polysem.corpus.sorting import entry_of, matched
from polysem.dictionaries.lookup import Entry
from polysem.dictionaries.several import Dictionaries, DictionaryLike, opened, paths_of
from polysem.induction.represented import main_language
from polysem.induction.views import Views
from polysem.io.output import write_results
from polysem.io.places import check_place
from polysem.io.tables import Row, aliases_of
from polysem.model.sense_space import ModelLike, model_of
from polysem.report.html import write_page
from polysem.text.languages import given_code

USES = 40  # of a word, by default
ROUND = 8000  # uses that are drawn and encoded together, which bounds the memory
MOST_SHOWN = 500  # entries in the report
NO_USE, FEW = "no use found", "too few uses"


class Audit:
    """Each entry of `dictionary` against its uses, the one most in need of revision first.

    `source`, `metadata`, `language`, `model` and the columns' names are as in `Study`. Without
    `words`, all entries are audited, or a table's words. At most `uses` of each are drawn, and one
    with under `min_uses` is not judged. The ranked entries are followed by the `missing` commonest
    words without an entry, and then by the entries that were not judged.

    `account` says what was read and left out.
    """

    def __init__(
        self,
        source: Source,
        dictionary: DictionaryLike,
        words: str | Iterable[str] | None = None,
        *,
        metadata: str | Path | None = None,
        language: str | None = None,
        model: ModelLike = "default",
        uses: int = USES,
        min_uses: int = 4,
        missing: int = 20,
        seed: int = 0,
        grain: str = arguments.COARSE,
        text_column: str | None = None,
        word_column: str | None = None,
    ) -> None:
        self._size = arguments.whole_number(uses, "uses", 1) or USES
        self._least = min(arguments.whole_number(min_uses, "min_uses", 1) or 1, self._size)
        if self._size > MOST_OF_WORD:
            raise PolysemError(f"--uses is {self._size:,}, over the limit of {MOST_OF_WORD:,}")
        self._seed = arguments.whole_number(seed, "seed", 0) or 0
        missing = arguments.whole_number(missing, "missing", 0) or 0
        self._model, self._grain = model_of(model), arguments.grain(grain)
        self.model, self._scorer = self._model.name, self._model.scorer
        self._dictionary, code, asked = opened(dictionary), given_code(language), words_of(words)
        self._source: SearchedTexts | ListedContexts
        if table := table_of(source, metadata, aliases_of(text_column, word_column)):
            contexts = contexts_of(table, asked, code, self._model, self._dictionary)
            self._source = ListedContexts(contexts)
        elif isinstance(source, Corpus):
            self._source = SearchedTexts(source, self._dictionary, self._model)
        else:
            corpus = Corpus(existing(source), metadata, code, model, self._dictionary)
            self._source = SearchedTexts(corpus, self._dictionary, self._model)
        path = source.path if isinstance(source, Corpus) else source
        self._inputs = [Path(x) for x in (path, metadata) if isinstance(x, str | Path)]
        self._inputs += paths_of(self._dictionary)
        self._command = self._serving(path, metadata, code, model)
        self.entries = self._ranked(self._source.words(asked, missing))
        self.account = self._account()

    def _serving(
        self, source: object, metadata: object, language: str | None, model: ModelLike
    ) -> list[str]:
        """The command that starts the workbench on the same input, if a command can."""
        dictionaries = paths_of(self._dictionary)
        if not (isinstance(source, str | Path) and dictionaries):
            return []
        command = ["polysem", "serve", _argument(source)]
        command += [x for path in dictionaries for x in ("--dictionary", _argument(path))]
        command += ["--merge"] * (
            isinstance(self._dictionary, Dictionaries) and self._dictionary.merges
        )
        name = model if isinstance(model, str | Path) else self.model
        options = {"--metadata": metadata, "--language": language, "--model": name}
        for option, value in (options | {"--grain": self._grain}).items():
            if value not in (None, "default", arguments.COARSE):
                command += [option, _argument(value)]
        return command

    def _ranked(self, words: list[str]) -> list[EntryAudit]:
        present, step = self._source.present(words), max(ROUND // self._size, 1)
        found = dict[str, EntryAudit]()
        starts = range(0, len(present), step)
        with progress("audit", total=len(present), unit="word", leave=False) as bar:
            for start in steps("audit", starts, len(starts)):
                found |= {entry.word: entry for entry in self._round(present[start : start + step])}
                bar.update(len(found) - start)
        entries = [found.get(word) or self._blank(word, Sample(), None) for word in words]
        if not any(entry.uses and entry.senses for entry in entries):
            has = ", ".join(self._dictionary.words()[:3])
            raise PolysemError(
                f"{self._source.table.path} has no use of an entry to audit: "
                f"{self._dictionary.name} has words such as {has}"
            )
        return sorted(
            entries, key=lambda x: (x.need is None, -(x.need or 0), not x.findings, -x.found)
        )

    def _round(self, words: list[str]) -> Iterator[EntryAudit]:
        samples = self._source.draw(
            words, self._size, self._seed, {*filter(self._has_names, words)}
        )
        drawn = {word: [hit.use for hit in found.drawn] for word, found in samples.items()}
        enough = {word: uses for word, uses in drawn.items() if len(uses) >= self._least}
        self._source.count(samples, dict.fromkeys(samples.keys() - enough.keys(), FEW))
        vectors = self._encoded(use for uses in enough.values() for use in uses)
        languages = {word: main_language(uses) for word, uses in enough.items()}
        entries = {
            word: entry_of(self._dictionary, word, self._model.morphology(code))
            for word, code in languages.items()
        }
        self._scorer.reader.entries([(x, languages[word]) for word, x in entries.items() if x])
        for word, found in samples.items():
            blank = self._blank(word, found, entries.get(word))
            if uses := enough.get(word):
                senses, states, topics = map(np.stack, zip(*map(vectors.get, uses), strict=True))
                views = Views(self._model, uses, (senses, states), topics)
                yield self._judged(blank, found, views, entries[word])
            else:
                yield blank

    def _has_names(self, word: str) -> bool:
        """Whether the entry may list one. A typed sense does not say so."""
        senses = self._dictionary.senses(word)
        return any(sense.is_name or not (sense.family or sense.synset) for sense in senses)

    def _encoded(self, uses: Iterable[Use]) -> dict[Use, tuple[Vectors, ...]]:
        """Each one's sense vector, state and topics. Every batch is kept in the cache."""
        model, found = self._model, dict[Use, tuple[Vectors, ...]]()
        for some, side in encoding_order(model, uses, isinstance(self._source, ListedContexts)):
            senses, states = model.states(some, True, side)
            topics = model.topics(some, True, side) if model.topic_width else senses[:, :0]
            found |= zip(some, zip(senses, states, topics, strict=True), strict=True)
        return found

    def _blank(self, word: str, sample: Sample, entry: Entry | None) -> EntryAudit:
        """The word's row before it is judged."""
        senses = len(self._dictionary.senses(word) if entry is None else entry)
        uses, reason = len(sample.drawn), None if senses else NO_ENTRY
        if uses < self._least:
            reason = FEW if uses else self._source.unjudged.get(word, NO_USE)
        is_open = self._command and uses
        command = shlex.join([*self._command, "--word", word]) if is_open else None
        return EntryAudit(word, None, sample.found.total(), uses, None, senses, reason, [], command)

    def _judged(self, blank: EntryAudit, sample: Sample, views: Views, entry: Entry) -> EntryAudit:
        quoter = Quoter(sample.drawn, self._source.table, self._source.by)
        if not entry:
            return replace(blank, findings=[lacking_entry(blank.word, views.head, quoter)])
        found = matched(blank.word, views, {}, entry, grain=self._grain)
        need, findings = round(need_of(found), 4), list(findings_of(found, quoter))
        return replace(blank, need=need, unlisted=unlisted_count(found), findings=findings)

    def _account(self) -> Account:
        account = Account()
        account.add(self._source.account)
        account.read["word"] += len(self)
        for entry in self:
            if entry.reason and entry.reason != NO_ENTRY:
                account.leave_out("word", entry.reason, [entry.word])
        account.add(self._dictionary.account.of("dictionary"))
        return account

    def __iter__(self) -> Iterator[EntryAudit]:
        return iter(self.entries)

    def __len__(self) -> int:
        return len(self.entries)

    @property
    def columns(self) -> list[str]:
        return list(entry_row(EntryAudit("")))

    @property
    def rows(self) -> list[Row]:
        """A row for each entry, with plain cells."""
        return list(map(entry_row, self))

    @property
    def records(self) -> list[Row]:
        """Each entry with its findings inside it, as JSON has them."""
        return list(map(asdict, self))

    def summary(self) -> str:
        kinds = Counter(kind for entry in self for kind in {x.kind for x in entry.findings})
        judged = counted(sum(entry.need is not None for entry in self), "word")
        found = [f"{kind}: {counted(count, 'word')}" for kind, count in sorted(kinds.items())]
        return "; ".join([f"ranked {judged}", *found])

    def write(self, path: str | Path) -> None:
        """The `rows`, or to a JSON file the `records`."""
        write_results(Path(path), self, self._inputs)

    def report(self, path: str | Path) -> None:
        """One page that needs no network."""
        check_place(Path(path), PAGES, self._inputs)
        ranked = [entry for entry in self if entry.need is not None]
        about: dict[str, Any] = {
            "source": Path(str(self._source.table.path)).resolve().name,
            "dictionary": self._dictionary.name,
            "model": self.model,
            "summary": self.summary(),
            "account": self.account.lines(),
            "missing": [entry for entry in self if entry.reason == NO_ENTRY],
        }
        write_page(Path(path), "audit", entries=ranked[:MOST_SHOWN], total=len(ranked), **about)


def _argument(value: object) -> str:
    """A path that starts with a dash would be taken for an option."""
    text = str(Path(str(value)).expanduser())
    return f"./{text}" if text.startswith("-") else text
