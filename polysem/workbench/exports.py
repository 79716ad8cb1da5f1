"""All the work of a project, as a table, a dictionary and an inventory."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from polysem.corpus import page
from polysem.corpus.labels import plain, set_aside
from polysem.dictionaries.inventory import Example, Inventory
from polysem.dictionaries.sense import NO_SENSE, Sense
from polysem.dictionaries.store import key_of
from polysem.io.authorship import Authorship
from polysem.io.tables import NumberedRow, Row, Table, cell
from polysem.workbench.entries import joined, listed
from polysem.workbench.passages import PlacedUse
from polysem.workbench.state import Named, State

NAME = "sense_name"
DICTIONARY_COLUMNS = ["word", "pos", "sense", "definition", "example"]


class SortedRow(NamedTuple):
    word: str
    row: NumberedRow
    label: str
    name: str
    is_by_user: bool
    signer: str


class WorkedEntry(NamedTuple):
    """A word's senses, and the passages that the user confirmed, by their senses' ids."""

    word: str
    state: State
    confirmed: Mapping[str, Sequence[PlacedUse]]

    def sentences(self) -> dict[str, set[str]]:
        return {name: {*map(_sentence, found)} for name, found in self.confirmed.items()}


def filled(
    table: Table, rows: Iterable[tuple[Row, SortedRow | None]]
) -> tuple[list[str], list[Row]]:
    """The columns and the rows, each with its label. The user's own cells stay as they are."""
    pairs = list(rows)
    authorship = Authorship(table, (row for row, _ in pairs))
    set_by, word = authorship.columns[0], table.column("word") or "word"
    is_ours = table.column("predicted") and set_by in table.columns
    spare = f"polysem_{NAME}"
    name = table.named(spare) or (spare if table.named(NAME) and not is_ours else None)
    name = name or table.named(NAME) or NAME
    written, replaced = [], dict[int, object]()
    for place, (row, found) in enumerate(pairs):
        written.append(cells := dict(row))
        if not found:
            continue
        old = cell(row, authorship.label)
        if plain(old) not in ("", plain(found.label)) and not authorship.is_by_model(row):
            replaced[place] = row[authorship.label]
        signer = found.signer or (cell(row, set_by) if place not in replaced else "")
        cells.setdefault(word, found.word)
        cells |= {authorship.label: found.label, name: found.name}
        cells |= authorship.cells({set_by: signer}, found.label, found.is_by_user)
    columns = [*dict.fromkeys([*table.columns, word, authorship.label, name, *authorship.columns])]
    set_aside(replaced, written, columns)
    return columns, [{column: row.get(column) for column in columns} for row in written]


def among(
    rows: Iterable[NumberedRow], labelled: Iterable[SortedRow]
) -> Iterator[tuple[Row, SortedRow | None]]:
    """Every row of a table. One that names no word comes once for each word found in it."""
    by_number: dict[int, list[SortedRow | None]] = defaultdict(list)
    for found in labelled:
        by_number[found.row.number].append(found)
    for row in rows:
        yield from ((row, label) for label in by_number[row.number] or [None])


def dictionary_rows(loaded: Iterable[Sense], entries: Sequence[WorkedEntry]) -> Iterator[Row]:
    for word, sense, confirmed in _senses(loaded, entries):
        texts = [*(text for text, _ in sense.examples), *map(_sentence, confirmed)]
        is_worked_on = sense.name or sense.definition or sense.origins or texts
        if is_worked_on and (sense.id != NO_SENSE or sense.origins):
            cells = word, sense.pos, sense.label, sense.definition
            for text in dict.fromkeys(" ".join(text.split()) for text in texts or [""]):
                yield dict(zip(DICTIONARY_COLUMNS, (*cells, text), strict=True))


def inventory_of(loaded: Iterable[Sense], entries: Sequence[WorkedEntry]) -> Inventory:
    words: dict[str, list[Example]] = defaultdict(list)
    for word, sense, confirmed in _senses(loaded, entries):
        places = [*sense.examples, *((use.text, use.start) for use, _ in confirmed)]
        words[word] += [Example(sense.label, *place) for place in dict.fromkeys(places)]
    return Inventory({word: examples for word, examples in words.items() if examples})


def _senses(
    loaded: Iterable[Sense], entries: Sequence[WorkedEntry]
) -> Iterator[tuple[str, Named, Sequence[PlacedUse]]]:
    """In the order of what was loaded, and then the other words."""
    by_word: dict[str, list[Sense]] = defaultdict(list)
    for sense in loaded:
        by_word[key_of(sense.word)].append(sense)
    worked = {key_of(entry.word): entry for entry in entries}
    for key in dict.fromkeys([*by_word, *worked]):
        senses, entry = by_word.get(key, []), worked.get(key)
        word = senses[0].word if senses else worked[key].word
        if not entry:
            yield from ((sense.word, listed(sense, ""), []) for sense in senses)
            continue
        state, names = entry.state, {sense.id: sense.id for sense in entry.state.senses}
        named = state.senses
        if any(sense.origins for sense in state.senses):
            unused = (s for s in senses if s.id not in names and (s.is_empty or s.id == NO_SENSE))
            named = [*named, *(listed(sense, "") for sense in unused)]
        elif senses:
            found = joined(state, _distinct(senses), "", entry.sentences())
            named, names = list(found.senses.values()), found.of_state
        confirmed = {new: entry.confirmed.get(old, []) for old, new in names.items()}
        yield from ((word, sense, confirmed.get(sense.id, [])) for sense in named)
        yield word, Named(id=NO_SENSE), entry.confirmed.get(NO_SENSE, [])


def _sentence(passage: PlacedUse) -> str:
    return page.one_line(passage.use)


def _distinct(senses: Sequence[Sense]) -> tuple[Sense, ...]:
    """With ids that differ, though two parts of speech number theirs alike."""
    ids = Counter(sense.id for sense in senses)
    return tuple(
        s if ids[s.id] == 1 else replace(s, id=f"{s.pos or s.word} {s.id}") for s in senses
    )
