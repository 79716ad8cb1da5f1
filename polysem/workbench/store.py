"""A workbench's words and every state of them, in SQLite. A saved edit survives a kill."""

import json
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from safetensors.numpy import load, save

from polysem.core.cache import Arrays
from polysem.core.errors import PolysemError
from polysem.core.files import make_private
from polysem.workbench.passages import Concordance
from polysem.workbench.state import State

# The statements that lead to each format from the one before. The format is SQLite's user_version.
MIGRATIONS = [
    [
        "CREATE TABLE IF NOT EXISTS words (word TEXT PRIMARY KEY, uses TEXT, vectors BLOB)",
        """CREATE TABLE IF NOT EXISTS states (
            word TEXT, version INTEGER, earlier INTEGER, action TEXT, state TEXT,
            PRIMARY KEY (word, version)
        )""",
    ],
    [
        "ALTER TABLE states ADD COLUMN later INTEGER",
        "CREATE TABLE settings (name TEXT PRIMARY KEY, value TEXT)",
        """CREATE TABLE searches (
            word TEXT PRIMARY KEY, edition INTEGER, revision TEXT, seen INTEGER, summary TEXT
        )""",
        """INSERT INTO searches
            SELECT word, 1, '', json_array_length(uses, '$.attention'), NULL FROM words""",
    ],
]


class Conflict(PolysemError):
    """An edit was made on a state that is no longer the latest."""


class Saved(NamedTuple):
    version: int
    earlier: int | None  # the version that undoing goes back to
    action: str
    state: State
    later: int | None = None  # the version that redoing goes on to


class SavedSearch(NamedTuple):
    """How a word's stored uses stand."""

    edition: int  # the version with which they were saved
    revision: str  # of the input in which they were found
    seen: int  # passages from this number on are new
    summary: str | None  # for the list of words, in JSON


class WorkspaceDatabase:
    def __init__(self, path: Path) -> None:
        self.path = path
        path.parent.mkdir(0o700, parents=True, exist_ok=True)
        if all(file.name.startswith(path.name) for file in path.parent.iterdir()):
            make_private(path.parent)  # a folder that has other uses stays as it is
        with self._database() as database:
            make_private(path)
            database.execute("BEGIN IMMEDIATE")
            [found] = database.execute("PRAGMA user_version").fetchone()
            if found > len(MIGRATIONS):
                raise PolysemError(f"{path} has format {found}: upgrade polysem")
            for number, statements in enumerate(MIGRATIONS[found:], found + 1):
                for statement in [*statements, f"PRAGMA user_version = {number}"]:
                    database.execute(statement)

    def searches(self) -> dict[str, SavedSearch]:
        with self._database() as database:
            rows = database.execute("SELECT * FROM searches ORDER BY word")
            return {word: SavedSearch(*values) for word, *values in rows}

    def search(self, word: str) -> SavedSearch:
        return SavedSearch(*self._row(word, "SELECT * FROM searches WHERE word = ?")[1:])

    def note(self, word: str, **values: object) -> None:
        """Set fields of the word's `SavedSearch`."""
        with self._database() as database:
            for name, value in values.items():
                database.execute(f"UPDATE searches SET {name} = ? WHERE word = ?", [value, word])

    def put(
        self, word: str, uses: Concordance, arrays: Arrays, search: SavedSearch, states: list[Saved]
    ) -> None:
        """A word's uses, and the states that come with them, all or nothing."""
        small = {name: np.ascontiguousarray(array, np.float16) for name, array in arrays.items()}
        values = word, json.dumps(uses.as_json(), default=str), save(small)
        with self._database() as database:
            for saved in states:
                _append(database, word, saved)
            database.execute("INSERT OR REPLACE INTO words VALUES (?, ?, ?)", values)
            query = "INSERT OR REPLACE INTO searches VALUES (?, ?, ?, ?, ?)"
            database.execute(query, [word, *search])

    def remove(self, word: str) -> None:
        """Its versions are not used again, so no edit of the old word can reach a new one."""
        self.set_setting(f"version of {word}", self.state(word).version)
        with self._database() as database:
            database.execute("PRAGMA secure_delete = ON")
            for table in ("words", "states", "searches"):
                database.execute(f"DELETE FROM {table} WHERE word = ?", [word])

    def first_version(self, word: str) -> int:
        return int(self.setting(f"version of {word}", 0)) + 1

    def uses(self, word: str) -> tuple[Concordance, Arrays, int]:
        """With their edition."""
        query = "SELECT uses, vectors, edition FROM words JOIN searches USING (word) WHERE word = ?"
        uses, vectors, edition = self._row(word, query)
        return Concordance.from_json(json.loads(uses)), load(vectors), edition

    def state(self, word: str, version: int | None = None) -> Saved:
        """By default the latest."""
        query = """SELECT version, earlier, action, state, later FROM states
            WHERE word = ? AND version = coalesce(?, version) ORDER BY version DESC LIMIT 1"""
        number, earlier, action, state, later = self._row(word, query, version)
        return Saved(number, earlier, action, State.model_validate_json(state), later)

    def version(self, word: str) -> int:
        query = "SELECT version FROM states WHERE word = ? ORDER BY version DESC LIMIT 1"
        return int(self._row(word, query)[0])

    def ever_held(self, word: str) -> set[int]:
        """The passages that have a correction in any state, to which undoing may lead."""
        query = "SELECT DISTINCT key FROM states, json_each(state, '$.held') WHERE word = ?"
        with self._database() as database:
            return {int(number) for [number] in database.execute(query, [word])}

    def append(self, word: str, saved: Saved) -> None:
        with self._database() as database:
            _append(database, word, saved)

    def setting(self, name: str, default: Any) -> Any:
        with self._database() as database:
            row = database.execute("SELECT value FROM settings WHERE name = ?", [name]).fetchone()
        return json.loads(row[0]) if row else default

    def set_setting(self, name: str, value: object) -> None:
        with self._database() as database:
            query = "INSERT OR REPLACE INTO settings VALUES (?, ?)"
            database.execute(query, [name, json.dumps(value)])

    def _row(self, word: str, query: str, *values: object) -> Any:
        with self._database() as database:
            if not (row := database.execute(query, [word, *values]).fetchone()):
                raise PolysemError(f"{word} is not among this project's words")
            return row

    @contextmanager
    def _database(self) -> Iterator[sqlite3.Connection]:
        try:
            with closing(sqlite3.connect(self.path, timeout=30)) as database, database:
                yield database
        except sqlite3.Error as error:
            raise PolysemError(
                f"the store {self.path} failed, and nothing was saved: {error}"
            ) from None


def _append(database: sqlite3.Connection, word: str, saved: Saved) -> None:
    values = word, *saved[:3], saved.state.model_dump_json(), saved.later
    if not database.execute("INSERT OR IGNORE INTO states VALUES (?,?,?,?,?,?)", values).rowcount:
        raise conflict(word)


def conflict(word: str) -> Conflict:
    return Conflict(f"{word} was edited elsewhere meanwhile, so this edit was not made")
