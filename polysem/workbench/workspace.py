"""A project: an input that may change, with the store of all the words looked up in it."""

import json
import threading
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import astuple
from functools import lru_cache
from itertools import chain
from pathlib import Path
from typing import Any

from platformdirs import user_data_path

from polysem.change.ranking import Changes
from polysem.core import arguments
from polysem.core.arguments import COARSE
from polysem.core.errors import PolysemError
from polysem.core.files import make_private
from polysem.core.keys import content_key
from polysem.corpus.context_table import ContextTable, word_of
from polysem.corpus.corpus import Corpus, existing
from polysem.corpus.groups import Groups
from polysem.dictionaries.dictionary import Dictionary
from polysem.dictionaries.inventory import Inventory
from polysem.dictionaries.sense import Sense, sense_from
from polysem.dictionaries.several import DictionaryLike, opened, paths_of
from polysem.dictionaries.store import key_of
from polysem.io.output import SUFFIXES, write_table
from polysem.io.places import check_place
from polysem.io.tables import Table, aliases_of
from polysem.model.sense_space import ModelLike, model_of
from polysem.text.languages import given_code
from polysem.workbench import exports
from polysem.workbench.changes import CorrectedChanges
from polysem.workbench.desk import Desk
from polysem.workbench.material import Intake, Material, checked_table
from polysem.workbench.searching import Correction, Searcher, corrections, passages_of
from polysem.workbench.store import Conflict, SavedSearch, WorkspaceDatabase

OPEN_DESKS = 8
MOST_KEPT = 100_000  # senses; of a larger dictionary, or a wordnet, only the words' are exported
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
    data folder. A word that is saved there is searched for again only when the input has changed.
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
        text_column: str | None = None,
        word_column: str | None = None,
    ) -> None:
        self.grain = arguments.grain(grain)
        self.source, self.language = existing(source).resolve(), given_code(language)
        self._name, self._model = model, model_of(model)
        self.dictionary = None if dictionary is None else opened(dictionary)
        folder_name = f"{self.source.stem[:40]}-{content_key(str(self.source))[:10]}"
        self.store = Path(store or default_store() / folder_name)
        self._store = WorkspaceDatabase(self.store / "senses.sqlite")
        self.material = Material(
            self.source, self._store, metadata, self.language, self._model, self.dictionary
        )
        if aliases := aliases_of(text_column, word_column):
            self.material.choose_columns(aliases)
        self._searcher = Searcher(
            self.material, self._store, self._model, self.dictionary, self.grain
        )
        self._desk, self._searching = lru_cache(OPEN_DESKS)(self._read_desk), threading.Lock()
        self._contents: dict[str, dict[str, Any]] = {}  # by revision

    @property
    def corpus(self) -> Corpus | None:
        """Read when first needed, and after a change. A table has none."""
        return None if self.material.is_table else self.material.corpus()

    @property
    def is_read(self) -> bool:
        """Whether `contents` is at hand."""
        return self.material.revision() in self._contents

    @property
    def contents(self) -> dict[str, Any]:
        """The `columns` that can make groups, a table's `words`, the `texts`, those `removed`, and
        the `account` of what was read and left out.
        """
        revision = self.material.revision()
        if not (found := self._contents.get(revision)):
            corpus = self.corpus
            found = self._of_corpus(corpus) if corpus else _of_table(self.material.table())
            self._contents = {revision: found}
        return found

    def _of_corpus(self, corpus: Corpus) -> dict[str, Any]:
        added, texts = self.material.added(), dict[str, Any]()
        for text in corpus.texts:
            name = text.labels["file"]
            texts.setdefault(name, {"name": name, "words": 0, "is_dropped": name in added})
            texts[name]["words"] += len(text.numbers)
        return {
            "columns": corpus.columns(),
            "words": [],
            "texts": list(texts.values()),
            "removed": self.material.removed,
            "account": corpus.account.lines(),
        }

    def add(self, paths: str | Path | Iterable[str | Path]) -> Intake:
        """Copy texts, or folders of them, into the store. Each replaces the text of its name."""
        return self.material.add([paths] if isinstance(paths, str | Path) else paths)

    def remove_texts(self, names: str | Iterable[str]) -> None:
        """An added text is deleted. One of the input's own is set aside, and its file stays."""
        self.material.remove([names] if isinstance(names, str) else names)

    def restore_texts(self, names: str | Iterable[str]) -> None:
        self.material.restore([names] if isinstance(names, str) else names)

    def saved(self) -> list[str]:
        return list(self._store.searches())

    def words(self) -> list[dict[str, Any]]:
        """Each saved word's `uses`, `senses`, and how many uses are `confirmed`, `new` or `lost`.

        One that `is_stale` has not been searched for since the input changed.
        """
        revision = self.material.revision()
        return [
            self._summary(word, search) | {"is_stale": search.revision != revision}
            for word, search in self._store.searches().items()
        ]

    def _summary(self, word: str, search: SavedSearch) -> dict[str, Any]:
        summary = json.loads(search.summary or "{}")
        if summary.pop("version", None) == self._store.version(word):
            return dict(summary)
        outline = (desk := self.desk(word)).outline()
        summary = {
            "word": word,
            "uses": outline["size"],
            "senses": [{"label": s["label"], "size": s["size"]} for s in outline["senses"]],
            "confirmed": len(outline["held"]),
            "new": len(outline["new"]),
            "lost": len(desk.lost()),
        }
        self._store.note(word, summary=json.dumps(summary | {"version": outline["version"]}))
        return summary

    def is_current(self, word: str) -> bool:
        """Whether the word is saved with the uses that the input has now."""
        search = self._store.searches().get(_name(word))
        return search is not None and search.revision == self.material.revision()

    def open(self, word: str) -> Desk:
        """On the first time, and after a change of the input, this finds the word's uses."""
        if not self.is_current(word):
            self._update(_name(word))
        return self.desk(word)

    def desk(self, word: str) -> Desk:
        """Of a saved word, with the uses that its last search found."""
        return self._desk(name := _name(word), self._store.search(name).edition)

    def _read_desk(self, word: str, _edition: int) -> Desk:
        return Desk(word, self, self._store, self._model)

    def _update(self, word: str, brought: Sequence[Correction] = ()) -> None:
        with self._searching:
            while brought or not self.is_current(word):
                with suppress(Conflict):  # an edit came during the search, and must not be lost
                    self._searcher.update(word, brought)
                    break

    def refresh(self) -> None:
        """Bring every saved word up to date with the input."""
        for word in self.saved():
            self._update(word)

    def remove(self, word: str) -> None:
        """With all its corrections."""
        self._store.remove(_name(word))

    def load(
        self, table: str | Path, text_column: str | None = None, word_column: str | None = None
    ) -> int:
        """Take the labels that people set in a table, such as an edited export. Returns how many.

        For each word it is one edit, which can be undone.
        """
        path, aliases = existing(table), aliases_of(text_column, word_column)
        found = checked_table(path, aliases) if aliases else self.material.table(path)
        if not found.column("predicted"):
            raise PolysemError(f"{path.name} has no column predict_sense_id, so it has no senses")
        words = [] if found.column("word") else self.saved()
        contexts, total = ContextTable(found, words, self.language, self._model, self.dictionary), 0
        for word in contexts.groups:
            if brought := list(corrections(passages_of(contexts, word), found).values()):
                self._update(word, brought)
                total += len(brought)
        return total

    def keep(self, dictionary: Dictionary) -> None:
        """Remember its entries for the exports. They replace earlier ones of the same words."""
        if senses := list(_exported(dictionary)):
            earlier = map(sense_from, self._store.setting("dictionary", []))
            self._store.set_setting("dictionary", list(map(astuple, _over(earlier, senses))))

    def _loaded(self) -> list[Sense]:
        kept = list(map(sense_from, self._store.setting("dictionary", [])))
        return _over(_exported(self.dictionary), kept)

    def _check_place(self, path: str | Path) -> None:
        check_place(Path(path), SUFFIXES, [self.source, *paths_of(self.dictionary)])

    def write(self, path: str | Path, word: str | None = None) -> None:
        """The table, as `induce`, `inventory` and `load` read it. `set_by` says who set a label.

        Of a table it has every row and column. Of texts it has the uses of all words, or of `word`.
        """
        self._check_place(path)
        is_table = self.material.is_table
        words = [word] if word and not is_table else self.saved()
        labelled = [row for name in words for row in self.open(name).labelled_rows()]
        if is_table:
            table = self.material.table()
            columns, rows = exports.filled(table, exports.among(table.rows, labelled))
        elif labelled:
            names = list(dict.fromkeys(chain.from_iterable(found.row for found in labelled)))
            table = Table(self.source, names, iter([]))
            columns, rows = exports.filled(table, ((found.row, found) for found in labelled))
        else:
            raise PolysemError("there are no uses to export: look a word up first")
        delimiter = table.delimiter if self.source.suffix.lower() == ".csv" else None
        write_table(Path(path), columns, rows, delimiter, f"workbench {self.source} {word}")

    def write_dictionary(self, path: str | Path) -> None:
        """A table for `--dictionary`: all that was loaded, the user's senses, and as further
        examples the uses that the user confirmed.
        """
        self._check_place(path)
        entries = [self.desk(word).entry() for word in self.saved()]
        if not (rows := list(exports.dictionary_rows(self._loaded(), entries))):
            raise PolysemError("the dictionary is empty: define a sense, or confirm some uses")
        write_table(Path(path), exports.DICTIONARY_COLUMNS, rows)

    def inventory(self, word: str | None = None) -> Inventory:
        """The examples that were loaded, and the uses that the user confirmed."""
        entries = [self.desk(name).entry() for name in ([word] if word else self.saved())]
        loaded = (s for s in self._loaded() if not word or key_of(s.word) == key_of(word))
        if not (found := exports.inventory_of(loaded, entries)).words:
            raise PolysemError("the inventory is empty: confirm some uses first")
        return found

    def changes(
        self,
        by: str,
        words: str | Iterable[str] | None = None,
        *,
        groups: Groups = None,
        date_order: str | None = None,
    ) -> Changes:
        """The words ranked by change. A saved word has the user's senses and corrections."""
        aliases = self.material.table().aliases if self.material.is_table else {}
        return CorrectedChanges(
            lambda word: self.open(word) if _name(word) in self.saved() else None,
            self.corpus or self.source,
            by,
            words,
            groups=groups,
            date_order=date_order,
            dictionary=self.dictionary,
            language=self.language,
            model=self._name,
            grain=self.grain,
            text_column=aliases.get("text"),
            word_column=aliases.get("word"),
        )


def _name(word: str) -> str:
    return word_of({"word": " ".join(arguments.word(word).split())}, "word")


def _of_table(table: Table) -> dict[str, Any]:
    texts = {table.column(role) for role in ("text", "left", "right", "hit_right", "positions")}
    words = dict.fromkeys(word_of(row, table.column("word")) for row in table.rows)
    return {
        "columns": [c for c in table.columns if c not in texts and c.lower() not in HIDDEN],
        "words": list(filter(None, words))[:1000],
        "texts": [],
        "removed": [],
        "account": table.account.lines(),
    }


def _exported(dictionary: Dictionary | None) -> Iterator[Sense]:
    if dictionary is not None and not dictionary.is_wordnet and len(dictionary) <= MOST_KEPT:
        yield from dictionary


def _over(earlier: Iterable[Sense], later: Sequence[Sense]) -> list[Sense]:
    words = {key_of(sense.word) for sense in later}
    return [*(sense for sense in earlier if key_of(sense.word) not in words), *later]
