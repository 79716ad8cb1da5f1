"""A dictionary's senses in SQLite, so that only the words that are asked for are ever loaded."""

import json
import re
import sqlite3
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing
from dataclasses import asdict, fields, replace
from itertools import count, islice, zip_longest
from pathlib import Path
from typing import Any, Self

from polysem.core import cache
from polysem.core.account import Account, Omission
from polysem.core.errors import PolysemError
from polysem.core.progress import progress
from polysem.dictionaries.sense import Inflection, Sense, Variant, sense_from
from polysem.text.folding import folded
from polysem.text.languages import serves
from polysem.text.morphology import Morphology

Item = Sense | Inflection | Variant
Items = Iterable[Item]
Reader = Callable[[Account], Items]  # it notes there what it leaves out

EMPTY = "neither a definition nor an example"
MOST_SENSES = 5000  # of a word; comparing them, or their examples, takes the square of that
MOST_NAMES = 1000  # of an omission, that an index keeps
FIELDS = [field.name for field in fields(Sense)]
SCHEMA = """
    CREATE TABLE senses (key, sense, target); CREATE TABLE forms (form, key, language);
    CREATE TABLE ends (word, key); CREATE TABLE summary (value);
"""
INDEXES = """
    CREATE INDEX by_key ON senses (key); CREATE INDEX by_form ON forms (form);
    CREATE INDEX by_end ON ends (word); CREATE INDEX by_base ON forms (key);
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
        senses, taken = [], set()
        for sense, target in self._stored(key):
            kind = sense.language, sense.pos
            others = self._stored(target) if target else []
            lent = [x for x, further in others if not further and (x.language, x.pos) == kind]
            if not lent:
                senses.append(sense)
            elif target != key and (target, kind) not in taken:
                senses += [_respelt(other, sense.word) for other in lent]
                taken.add((target, kind))
        return _numbered(senses)

    def _stored(self, key: str) -> list[tuple[Sense, str | None]]:
        """Each with the key of the word that it is a `Variant` of."""
        rows = self._rows("SELECT sense, target FROM senses WHERE key = ? ORDER BY rowid", key)
        return [(sense_from(json.loads(stored)), target) for stored, target in rows]

    def bases(self, form: str, language: str | None = None) -> list[str]:
        """The keys of the words that the dictionary itself lists this form under."""
        rows = self._rows("SELECT key, language FROM forms WHERE form = ?", form)
        return list(dict.fromkeys(key for key, code in rows if serves(code, language)))

    def forms(self, key: str) -> list[str]:
        """The keys of those that the dictionary itself lists under this word."""
        return self._column("SELECT DISTINCT form FROM forms WHERE key = ?", key)

    def phrases(self, word: str) -> list[str]:
        """The keys of those that begin or end with the word."""
        return self._column("SELECT DISTINCT key FROM ends WHERE word = ?", word)

    def keys(self) -> list[str]:
        return self._column("SELECT key FROM senses GROUP BY key ORDER BY min(rowid)")

    def __iter__(self) -> Iterator[Sense]:
        """In the order of the source."""
        entries: dict[str, Iterator[Sense]] = {}
        left = Counter(keys := self._column("SELECT key FROM senses ORDER BY rowid"))
        for key in keys:
            if key not in entries:
                entries[key] = iter(self.senses(key))
            left[key] -= 1
            yield from islice(entries[key], 1 if left[key] else None)

    def _column(self, query: str, *values: str) -> list[str]:
        return [row[0] for row in self._rows(query, *values)]

    def _rows(self, query: str, *values: str) -> list[Any]:
        plain = [value.encode(errors="replace").decode() for value in values]
        return self._database.execute(query, plain).fetchall()


def _fill(database: sqlite3.Connection, read: Reader) -> None:
    database.executescript(f"PRAGMA journal_mode = OFF; {SCHEMA}")
    account, empty, languages = Account(), [], Counter[str | None]()
    for given in read(account):
        item, target = (
            (given.sense, key_of(given.word)) if isinstance(given, Variant) else (given, None)
        )
        key = key_of(item.word)
        if isinstance(item, Inflection):
            if (form := key_of(item.form)) != key:
                database.execute("INSERT INTO forms VALUES (?, ?, ?)", (form, key, item.language))
            continue
        stored = json.dumps([getattr(item, name) for name in FIELDS])
        database.execute("INSERT INTO senses VALUES (?, ?, ?)", (key, stored, target))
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
    query = "SELECT key, count(*) FROM senses GROUP BY key HAVING count(*) > ?"
    for key, size in database.execute(query, [MOST_SENSES]):
        raise PolysemError(
            f"the dictionary has {size:,} senses of {key}, and the limit for a word is "
            f"{MOST_SENSES:,}"
        )


def _numbered(senses: list[Sense]) -> list[Sense]:
    """A sense without an id takes the lowest number that is free in its language's entry."""
    taken = {(sense.language, sense.id) for sense in senses}
    numbers = defaultdict[str | None, Iterator[str]](lambda: map(str, count(1)))

    def free(language: str | None) -> str:
        return next(number for number in numbers[language] if (language, number) not in taken)

    return [sense if sense.id else replace(sense, id=free(sense.language)) for sense in senses]


def _respelt(sense: Sense, word: str) -> Sense:
    """Its examples keep the other spelling, so they must say where that stands."""
    found = (re.search(rf"\b{re.escape(sense.word)}", text, re.I) for text in sense.examples)
    pairs = zip_longest(sense.positions, (match.start() if match else None for match in found))
    return replace(sense, word=word, positions=tuple(b if a is None else a for a, b in pairs))
