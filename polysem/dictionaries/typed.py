"""A dictionary as a lexicographer types it: a table, in which a sense may take several rows."""

import html
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from polysem.core.account import Account
from polysem.core.errors import PolysemError
from polysem.dictionaries.homographs import unnumbered
from polysem.dictionaries.labelled import label_columns, labelled_senses
from polysem.dictionaries.sense import Sense, pos_of
from polysem.io.concordance import has_hits
from polysem.io.tables import ROLES, Table, cell
from polysem.text.folding import folded

HOMOGRAPH = ("homograph", "homograph_number", "homonym", "homonym_number", "hom", "омоним")
_ENTITY = re.compile(r"&#?\w+;")
_EXAMPLE = re.compile(
    rf"(?:{'|'.join(ROLES['example'])})(?:[ _-]sentences?)?[\s_.#№(-]*(?:\d+\)?)?", re.IGNORECASE
)


@dataclass
class _Rows:
    word: str
    homograph: str
    id: str
    pos: str
    definitions: dict[str, int] = field(default_factory=dict)  # with the row of each
    examples: dict[str, None] = field(default_factory=dict)


def typed_senses(table: Table, account: Account) -> Iterator[Sense]:
    columns = [
        table.required("headword"),
        next(filter(None, map(table.named, HOMOGRAPH)), None),
        *map(table.column, ("tag", "sense", "definition")),
    ]
    examples = list(filter(_EXAMPLE.fullmatch, table.columns))
    if not columns[-1] and not examples:
        if not (label_columns(table) and (table.column("text") or has_hits(table))):
            raise PolysemError(
                f"{table.path} has no column named definition or example, nor text and label; "
                f"its header is: {', '.join(table.columns)[:120]}"
            )
        yield from labelled_senses(table, account)
        return
    if not columns[-1]:  # beside a definition, a label is one of usage, such as "informal"
        columns[-2] = columns[-2] or table.named("label")
    yield from _senses(list(_grouped(table, columns, examples, account)))
    account.add(table.account)
    account.read["column"] += len(table.columns)
    unused = (name for name in table.columns if name not in (*columns, *examples))
    account.leave_out("column", "not one that a dictionary has", unused)


def _grouped(
    table: Table, columns: list[str | None], examples: list[str], account: Account
) -> Iterable[_Rows]:
    """A blank word is that of the row above. So is the sense of a row that has only an example."""
    senses: dict[tuple[str, ...], _Rows] = {}
    last = None
    for row in table.rows:
        word, homograph, tag, name, definition = (_plain(cell(row, column)) for column in columns)
        homograph, name = _whole(homograph), _whole(name)
        lines = [_plain(line) for column in examples for line in cell(row, column).splitlines()]
        if not (word or name or definition or any(lines)):
            account.leave_out("row", "no word, sense, definition or example", [row.number])
            continue
        if not word and not last:
            raise PolysemError(f"{table.path}, row {row.number}: the word is missing")
        if last and folded(word) in ("", folded(last.word)) and homograph in ("", last.homograph):
            word, homograph, tag = word or last.word, last.homograph, tag or last.pos
            is_same = not (name or definition)
        else:
            word, is_same = word or (last.word if last else ""), False
        if not (last and is_same):
            key = word, homograph, tag.lower(), name.casefold(), "" if name else definition
            last = senses.setdefault(key, _Rows(word, homograph, name, tag))
        if definition and last.definitions.setdefault(definition, row.number):
            _check(last, table)
        last.examples |= dict.fromkeys(filter(None, lines))
    return senses.values()


def _senses(senses: list[_Rows]) -> Iterator[Sense]:
    """A number that the examples have too is a part of the word, as in Notch1 and Notch2."""
    shown = {x.word for x in senses if any(x.word in example for example in x.examples)}
    words = unnumbered({typed.word for typed in senses} - shown)
    entries = {(words.get(x.word, x.word), x.id, x.word, x.homograph) for x in senses if x.id}
    sharing = Counter(entry[:2] for entry in entries)
    for typed in senses:
        word = words.get(typed.word, typed.word)
        prefix = f"{typed.word}{typed.homograph}:" * (sharing[word, typed.id] > 1)
        examples = tuple(dict.fromkeys(line.replace("~", word) for line in typed.examples))
        definition = next(iter(typed.definitions), None)
        yield Sense(word, prefix + typed.id, definition, examples, pos_of(folded(typed.pos)))


def _whole(number: str) -> str:
    """As it was typed: pandas saves 1 as 1.0."""
    return number.removesuffix(".0") if number[:-2].isdecimal() else number


def _plain(text: str) -> str:
    return " ".join(_ENTITY.sub(lambda entity: html.unescape(entity[0]), text).split())


def _check(sense: _Rows, table: Table) -> None:
    if len(sense.definitions) > 1:
        rows = " and ".join(map(str, sense.definitions.values()))
        raise PolysemError(
            f"{table.path}: the sense {sense.id} of {sense.word} has two definitions, "
            f"in rows {rows}"
        )
