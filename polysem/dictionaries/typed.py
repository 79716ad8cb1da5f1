"""A dictionary as a lexicographer types it: a table, in which a sense may take several rows."""

import html
import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from polysem.core.errors import PolysemError
from polysem.dictionaries.sense import Sense, pos_of
from polysem.io.tables import Table, cell
from polysem.text.folding import folded

_ENTITY = re.compile(r"&#?\w+;")


@dataclass
class _Rows:
    word: str
    id: str
    pos: str
    definitions: dict[str, int] = field(default_factory=dict)  # with the row of each
    examples: dict[str, None] = field(default_factory=dict)


def typed_senses(table: Table) -> Iterator[Sense]:
    """A blank word is that of the row above. So is the sense of a row that has only an example."""
    columns = table.required("headword"), *map(table.column, ("tag", "sense", "definition"))
    example = table.column("example")
    if not columns[-1] and not example:
        raise PolysemError(
            f"{table.path} has no column named definition or example; its header is: "
            f"{', '.join(table.columns)[:120]}"
        )
    senses: dict[tuple[str, ...], _Rows] = {}
    last = None
    for row in table.rows:
        word, tag, name, definition = (_plain(cell(row, column)) for column in columns)
        name = name.removesuffix(".0") if name[:-2].isdecimal() else name  # as pandas saves 1
        if not word and not last:
            raise PolysemError(f"{table.path}, row {row.number}: the word is missing")
        if last and folded(word) in ("", folded(last.word)):
            word, tag = word or last.word, tag or last.pos
            is_same = not (name or definition)
        else:
            is_same = False
        if not (last and is_same):
            key = word, tag.lower(), name.casefold(), "" if name else definition
            last = senses.setdefault(key, _Rows(word, name, tag))
        if definition and last.definitions.setdefault(definition, row.number):
            _check(last, table)
        lines = map(_plain, cell(row, example).splitlines())
        last.examples |= {line.replace("~", word): None for line in lines if line}
    for typed in senses.values():
        first = next(iter(typed.definitions), None)
        yield Sense(typed.word, typed.id, first, tuple(typed.examples), pos_of(typed.pos))


def _plain(text: str) -> str:
    return " ".join(_ENTITY.sub(lambda entity: html.unescape(entity[0]), text).split())


def _check(sense: _Rows, table: Table) -> None:
    if len(sense.definitions) > 1:
        rows = " and ".join(map(str, sense.definitions.values()))
        raise PolysemError(
            f"{table.path}: the sense {sense.id} of {sense.word} has two definitions, "
            f"in rows {rows}"
        )
