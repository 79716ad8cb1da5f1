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
from polysem.workbench.state import State

FORMAT = 1  # SQLite's user_version
SCHEMA = f"""
    CREATE TABLE IF NOT EXISTS words (word TEXT PRIMARY KEY, uses TEXT, vectors BLOB);
    CREATE TABLE IF NOT EXISTS states (
        word TEXT, version INTEGER, earlier INTEGER, action TEXT, state TEXT,
        PRIMARY KEY (word, version)
    );
    PRAGMA user_version = {FORMAT};
"""


class Conflict(PolysemError):
    """An edit was made on a state that is no longer the latest."""


class Saved(NamedTuple):
    version: int
    earlier: int | None  # the version that undoing goes back to
    action: str
    state: State


class WorkspaceDatabase:
    def __init__(self, path: Path) -> None:
        self.path = path
        path.parent.mkdir(0o700, parents=True, exist_ok=True)
        if all(file.name.startswith(path.name) for file in path.parent.iterdir()):
            make_private(path.parent)  # a folder that has other uses stays as it is
        with self._database() as database:
            make_private(path)
            [found] = database.execute("PRAGMA user_version").fetchone()
            if found > FORMAT:
                raise PolysemError(f"{path} has format {found}: upgrade polysem")
            database.executescript(SCHEMA)

    def words(self) -> list[str]:
        with self._database() as database:
            return [word for [word] in database.execute("SELECT word FROM words ORDER BY word")]

    def add(self, word: str, uses: dict[str, Any], arrays: Arrays, state: State) -> None:
        """If another server has added the word meanwhile, that one stays."""
        small = {name: np.ascontiguousarray(array, np.float16) for name, array in arrays.items()}
        values = word, json.dumps(uses, default=str), save(small)
        with self._database() as database:
            if database.execute("INSERT OR IGNORE INTO words VALUES (?, ?, ?)", values).rowcount:
                first = word, state.model_dump_json()
                database.execute("INSERT INTO states VALUES (?, 1, NULL, '', ?)", first)

    def uses(self, word: str) -> tuple[dict[str, Any], Arrays]:
        with self._database() as database:
            query = "SELECT uses, vectors FROM words WHERE word = ?"
            uses, vectors = database.execute(query, [word]).fetchone()
        return json.loads(uses), load(vectors)

    def state(self, word: str, version: int | None = None) -> Saved:
        """By default the latest."""
        query = """SELECT version, earlier, action, state FROM states
            WHERE word = ? AND version = coalesce(?, version) ORDER BY version DESC LIMIT 1"""
        with self._database() as database:
            number, earlier, action, state = database.execute(query, [word, version]).fetchone()
        return Saved(number, earlier, action, State.model_validate_json(state))

    def append(self, word: str, saved: Saved) -> None:
        with self._database() as database:
            values = word, *saved[:3], saved.state.model_dump_json()
            if not database.execute(
                "INSERT OR IGNORE INTO states VALUES (?, ?, ?, ?, ?)", values
            ).rowcount:
                raise conflict(word)

    @contextmanager
    def _database(self) -> Iterator[sqlite3.Connection]:
        try:
            with closing(sqlite3.connect(self.path, timeout=30)) as database, database:
                yield database
        except sqlite3.Error as error:
            raise PolysemError(
                f"the store {self.path} failed, and nothing was saved: {error}"
            ) from None


def conflict(word: str) -> Conflict:
    return Conflict(f"{word} was edited elsewhere meanwhile, so this edit was not made")
