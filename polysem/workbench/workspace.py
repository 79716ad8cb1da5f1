"""An input with the store of all the words that have been looked up in it."""

import os
from dataclasses import astuple
from functools import cached_property, lru_cache
from pathlib import Path
from typing import Any

import numpy as np
from platformdirs import user_data_path

from polysem.core import arguments
from polysem.core.account import counted
from polysem.core.arguments import COARSE
from polysem.core.errors import PolysemError
from polysem.core.files import make_private
from polysem.core.keys import content_key
from polysem.corpus import page
from polysem.corpus.context_table import ContextTable, word_of
from polysem.corpus.corpus import Corpus, existing
from polysem.corpus.hits import Hits, find_hits
from polysem.corpus.inputs import table_of
from polysem.corpus.profiles import Profiles
from polysem.corpus.sorting import clustered, entry_of, matched
from polysem.dictionaries.sense import NO_SENSE
from polysem.dictionaries.several import DictionaryLike, opened
from polysem.induction.views import Views
from polysem.model.sense_space import ModelLike, model_of
from polysem.text.languages import given_code
from polysem.workbench.desk import Desk
from polysem.workbench.state import Named, State
from polysem.workbench.store import WorkspaceDatabase

MOST_USES = 10_000  # of a word; of more, a sample is drawn
OPEN_DESKS = 8
HIDDEN = {"context", "positions", "start", "end", "line", "word"}  # columns that make no groups


def default_store() -> Path:
    """Private to the user, with all the stores and uploads in it."""
    folder = user_data_path("polysem") / "workbench"
    folder.mkdir(0o700, parents=True, exist_ok=True)
    make_private(folder)
    return folder


class Workspace:
    """What the workbench works on. The arguments are those of `Study` and its `induce`.

    `store` is the folder in which edits are saved: by default one for this input, in the user's
    data folder. A word that is saved there is never searched for, or encoded, again.
    """

    def __init__(
        self,
        source: str | Path,
        store: str | Path | None = None,
        *,
        dictionary: DictionaryLike | None = None,
        metadata: str | Path | None = None,
        language: str | None = None,
        model: ModelLike = "default",
        grain: str = COARSE,
    ) -> None:
        self.grain = arguments.grain(grain)
        self.source, self.language = existing(source).resolve(), given_code(language)
        self._is_table = table_of(self.source, metadata) is not None
        self._metadata, self._name, self._model = metadata, model, model_of(model)
        self.dictionary = None if dictionary is None else opened(dictionary)
        self._corpus_signature: str | None = None
        folder_name = f"{self.source.stem[:40]}-{content_key(str(self.source))[:10]}"
        self.store = Path(store or default_store() / folder_name)
        self._store, self._desk = (
            WorkspaceDatabase(self.store / "senses.sqlite"),
            lru_cache(OPEN_DESKS)(self._saved),
        )

    @cached_property
    def corpus(self) -> Corpus | None:
        """Read when first needed. A table has none."""
        if self._is_table:
            return None
        self._corpus_signature = self._signature()
        return Corpus(self.source, self._metadata, self.language, self._name)

    def saved(self) -> list[str]:
        return self._store.words()

    @cached_property
    def contents(self) -> dict[str, list[str]]:
        """The `columns` that can make groups, and a table's `words`."""
        if not (table := table_of(self.source)):
            return {"columns": self.corpus.columns() if self.corpus else [], "words": []}
        texts = {table.column(role) for role in ("text", "left", "right", "hit_right", "positions")}
        words = dict.fromkeys(word_of(row, table.column("word")) for row in table.rows)
        columns = [c for c in table.columns if c not in texts and c.lower() not in HIDDEN]
        return {"columns": columns, "words": list(filter(None, words))[:1000]}

    def open(self, word: str) -> Desk:
        """On the first time, this finds the word's uses and their senses."""
        name = word_of({"word": " ".join(arguments.word(word).split())}, "word")
        if name not in self.saved():
            self._look_up(name)
        return self._desk(name)

    def _saved(self, word: str) -> Desk:
        desk = Desk(word, self._store, self._model, self.source)
        if self._has_changed(self._store.uses(word)[0]["input"]):
            desk.notes.append(
                "The input has changed since this word was looked up: these are its uses of then."
            )
        return desk

    def _has_changed(self, signature: str | int) -> bool:
        if isinstance(signature, int):  # older stores know only the size of what is outside them
            files = (f for f in self._files() if not f.is_relative_to(self.store.resolve()))
            return signature != sum(file.stat().st_size for file in files)
        return signature != self._signature()

    def _signature(self) -> str:
        files = [(str(file.relative_to(self.source)), file) for file in self._files()]
        return content_key([pair for pair in files if os.access(pair[1], os.R_OK)])

    def _files(self) -> list[Path]:
        files = sorted(self.source.rglob("*")) if self.source.is_dir() else [self.source]
        store = self.store.resolve()
        is_apart = not self.source.is_relative_to(store)
        return [
            file
            for file in files
            if file.is_file() and not (is_apart and file.is_relative_to(store))
            if not (file.parent == store and file.name.startswith(self._store.path.name))
        ]

    def _hits(self, word: str) -> Hits:
        if corpus := self.corpus:
            path = Path(self.source.name)
            return find_hits(self._model, path, corpus.texts, [word], lambda: corpus.account)
        table = table_of(self.source)
        if not table:
            raise PolysemError(f"{self.source.name} is no longer a table")
        return Hits(table, [])

    def _look_up(self, word: str) -> None:
        signature = self._signature()
        if self._corpus_signature not in (None, signature):
            vars(self).pop("corpus", None)  # it is read again
        hits, model = self._hits(word), self._model
        table = ContextTable(hits.table, [word], self.language, model)
        rows, uses, typed = table.rows_of(word), table.uses(word), table.held(word, None, False)
        if not (present := [n for n, use in enumerate(uses) if use.form]):
            raise PolysemError(f"no row has a form of {word!r} in its context")
        free = np.random.default_rng(0).permutation([n for n in present if n not in typed]).tolist()
        kept = sorted([*(n for n in present if n in typed), *free][:MOST_USES])
        notes = [f"This is a sample of {len(kept):,} of the {len(present):,} uses."] * (
            kept != present
        )
        said = [*hits.account.remarks, *map(str, hits.account.omissions)]
        notes += [f"{note[0].upper()}{note[1:]}." for note in said]
        if lacking := len(uses) - len(present):
            notes.append(f"Left out for lack of the word: {counted(lacking, 'row')}.")
        rows, uses = [rows[n] for n in kept], [uses[n] for n in kept]
        held = {place: typed[n] for place, n in enumerate(kept) if n in typed}
        forms = model.morphology(str(uses[0].language))
        entry = () if self.dictionary is None else entry_of(self.dictionary, word, forms)
        found = clustered(word, views := Views(model, uses), held, grain=self.grain)
        arrays = {"vectors": found.vectors, "features": views.classifier.points}
        profiles = Profiles(found)
        attention = [
            page.hit_of(profiles, n, row, hits.table)["attention"] for n, row in enumerate(rows)
        ]
        if entry:
            found = matched(word, views, held, entry, grain=self.grain)
        elif found.is_doubtful:
            notes.append("The first split was doubtful: this word may well have one sense.")
        stored: dict[str, Any] = {
            "columns": hits.table.columns,
            "rows": [(row.number, row) for row in rows],
            "uses": list(map(astuple, uses)),
            "texts": hits.texts,
            "attention": attention,
            "is_whole": kept == present,
            "notes": notes,
            "model": model.name,
            "input": signature,
        }
        senses = (
            Named(id=name, definition=found.definitions.get(name, "") if entry else "")
            for name in found.order()
            if name != NO_SENSE
        )
        labels = list(map(str, found.senses))
        self._store.add(
            word, stored, arrays, State.of(senses, labels, {n: labels[n] for n in held})
        )
