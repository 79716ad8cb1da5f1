"""A dictionary's senses in SQLite, so that only the words that are asked for are ever loaded."""

import json
import sqlite3
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing
from dataclasses import asdict, fields, replace
from pathlib import Path
from typing import Any, Self

from polysem.core import cache
from polysem.core.account import Account, Omission
from polysem.core.progress import progress
from polysem.dictionaries.sense import Inflection, Sense, sense_from
from polysem.text.folding import folded
from polysem.text.morphology import Morphology

Items = Iterable[Sense | Inflection]
Reader = Callable[[Account], Items]  # it notes there what it leaves out

EMPTY = "neither a definition nor an example"
MOST_NAMES = 1000  # of an omission, that an index keeps
FIELDS = [field.name for field in fields(Sense)]
SCHEMA = """
    CREATE TABLE senses (key, sense); CREATE TABLE forms (form, key);
    CREATE TABLE ends (word, key); CREATE TABLE summary (value);
"""
INDEXES = """
    CREATE INDEX by_key ON senses (key); CREATE INDEX by_form ON forms (form);
    CREATE INDEX by_end ON ends (word);
"""


def key_of(word: str) -> str:
    """The same in any letter case, and with hyphens or spaces between the words."""
    return " ".join(Morphology.pattern.findall(folded(word))) or word.strip()


class SenseIndex:
    """`summary` has the number of `senses`, of `empty` ones, and the `languages`."""

    def __init__(self, database: sqlite3.Connection) -> None:
        self._database = database
        self.summary: dict[str, Any] = json.loads(self._column("SELECT value FROM summary")[0])
        omissions = [Omission(**omission) for omission in self.summary["omissions"]]
        self.account = Account(Counter(self.summary["read"]), omissions)

    @classmethod
    def in_memory(cls, read: Reader) -> Self:
        database = sqlite3.connect(":memory:", check_same_thread=False)
        _fill(database, read)
        return cls(database)

    @classmethod
    def cached(cls, key: str, read: Reader) -> Self:
        """Made on first use, and again if it is damaged. In memory if the cache cannot take it."""

        def items(account: Account) -> Items:
            return progress("dictionary", read(account), unit="sense", leave=False)

        def make(path: Path) -> None:
            with closing(sqlite3.connect(path)) as database:
                _fill(database, items)

        if not cache.cached_file(path := cache.entry("dictionaries", key, ".sqlite"), make):
            return cls.in_memory(items)
        address = f"{path.absolute().as_uri()}?mode=ro"
        return cls(sqlite3.connect(address, uri=True, check_same_thread=False))

    def senses(self, key: str) -> list[Sense]:
        query = "SELECT sense FROM senses WHERE key = ? ORDER BY rowid"
        return _numbered([sense_from(json.loads(row)) for row in self._column(query, key)])

    def bases(self, form: str) -> list[str]:
        """The keys of the words that the dictionary itself lists this form under."""
        return self._column("SELECT DISTINCT key FROM forms WHERE form = ?", form)

    def phrases(self, word: str) -> list[str]:
        """The keys of those that begin or end with the word."""
        return self._column("SELECT DISTINCT key FROM ends WHERE word = ?", word)

    def keys(self) -> list[str]:
        return self._column("SELECT key FROM senses GROUP BY key ORDER BY min(rowid)")

    def __iter__(self) -> Iterator[Sense]:
        """In the order of the source."""
        entries: dict[str, Iterator[Sense]] = {}
        for key in self._column("SELECT key FROM senses ORDER BY rowid"):
            if key not in entries:
                entries[key] = iter(self.senses(key))
            yield next(entries[key])

    def _column(self, query: str, *values: str) -> list[str]:
        plain = [value.encode(errors="replace").decode() for value in values]
        return [row[0] for row in self._database.execute(query, plain)]


def _fill(database: sqlite3.Connection, read: Reader) -> None:
    database.executescript(f"PRAGMA journal_mode = OFF; {SCHEMA}")
    account, empty, languages = Account(), [], Counter[str | None]()
    for item in read(account):
        key = key_of(item.word)
        if isinstance(item, Inflection):
            database.execute("INSERT INTO forms VALUES (?, ?)", (key_of(item.form), key))
            continue
        stored = json.dumps([getattr(item, name) for name in FIELDS])
        database.execute("INSERT INTO senses VALUES (?, ?)", (key, stored))
        if len(words := key.split()) > 1:
            database.executemany(
                "INSERT INTO ends VALUES (?, ?)", [(words[n], key) for n in (0, -1)]
            )
        languages[item.language] += 1
        empty += [f"{item.word} {item.id}".strip()] * item.is_empty
    account.read["sense"] = languages.total() - account.used("sense")
    account.leave_out("sense", EMPTY, empty)
    summary = {
        "senses": languages.total(),
        "empty": len(empty),
        "languages": list(languages),
        "read": account.read,
        "omissions": [asdict(x) | {"names": x.names[:MOST_NAMES]} for x in account.omissions],
    }
    database.execute("INSERT INTO summary VALUES (?)", [json.dumps(summary)])
    database.executescript(INDEXES)


def _numbered(senses: list[Sense]) -> list[Sense]:
    """A sense without an id takes the lowest number that is free in its language's entry."""
    taken = {(sense.language, sense.id) for sense in senses}
    for place, sense in enumerate(senses):
        if not sense.id:
            number = next(
                n for n in range(1, len(senses) + 1) if (sense.language, str(n)) not in taken
            )
            senses[place] = replace(sense, id=str(number))
            taken.add((sense.language, str(number)))
    return senses
