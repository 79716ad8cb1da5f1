"""A table of uses that a person has labelled: a dictionary of examples, or gold to score on."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from polysem.core.account import Account
from polysem.core.errors import PolysemError
from polysem.dictionaries.inventory import Example, identity, with_examples
from polysem.dictionaries.sense import NO_SENSE, Sense
from polysem.dictionaries.store import key_of
from polysem.io.authorship import Authorship, plain
from polysem.io.concordance import ContextReader
from polysem.io.tables import NumberedRow, Table, cell

LABELS = "gold_sense_id", "label", "sense", "sense_id", "метка", "значение", "predict_sense_id"


@dataclass(frozen=True)
class LabelledRow:
    word: str
    example: Example
    cells: NumberedRow


def label_columns(table: Table) -> list[str]:
    return list(filter(None, map(table.named, LABELS)))


def labelled_senses(table: Table, account: Account) -> Iterator[Sense]:
    for word, rows in labelled_rows(table, account).items():
        yield from with_examples(word, [], (row.example for row in rows))


def labelled_rows(table: Table, account: Account) -> dict[str, list[LabelledRow]]:
    """Each word's. A word has its commonest spelling, a label its first, and a use counts once."""
    reader, word_column = ContextReader(table), table.required("word")
    if not (columns := label_columns(table)):
        raise table.lacks("label or sense or gold_sense_id")
    if not (rows := list(table.rows)):
        raise PolysemError(f"{table.path} has a header but no rows")
    account.add(table.account)
    column = next((c for c in columns if any(cell(row, c).strip() for row in rows)), columns[0])
    spellings = Counter(" ".join(cell(row, word_column).split()) for row in rows)
    words = {key_of(word): word for word, _ in reversed(spellings.most_common())}
    guessed, labels = _guessed(table, rows, column), dict[tuple[str, str], str]()
    found = defaultdict(list)
    for row in rows:
        word, label = (" ".join(cell(row, name).split()) for name in (word_column, column))
        context, position = reader.context(row)
        parts = {"word": word, "text": context.strip(), "label": label}
        if missing := next((name for name, value in parts.items() if not value), None):
            account.leave_out("row", f"no {missing}", [row.number])
        elif row.number in guessed:
            account.leave_out("row", "its label is the model's, not a person's", [row.number])
        else:
            word, key = words[key_of(word)], plain(label)
            label = labels.setdefault((word, key), key if _is_fixed(key) else label)
            found[word].append(LabelledRow(word, Example(label, context, position), row))
    if not found:
        raise PolysemError(f"{table.path} has no row with a person's label in {column}: {account}")
    return {word: distinct(some, account) for word, some in found.items()}


def distinct(rows: Iterable[LabelledRow], account: Account) -> list[LabelledRow]:
    """The first of each use's rows, unless they disagree."""
    copies, kept = defaultdict(list), []
    for row in rows:
        copies[identity(row.example.context, row.example.position)].append(row)
    for same in copies.values():
        numbers = [row.cells.number for row in same]
        if len({row.example.sense for row in same}) > 1:
            account.leave_out("row", "the same use has different labels", numbers)
        else:
            account.leave_out("row", "the same use again", numbers[1:])
            kept.append(same[0])
    return kept


def _is_fixed(label: str) -> bool:
    """Whether it has one right spelling."""
    return label == NO_SENSE or label.isdecimal()


def _guessed(table: Table, rows: list[NumberedRow], column: str) -> set[int]:
    """The rows whose label the model may have set. Beside its column, another is a person's."""
    authorship, predicted = Authorship(table, rows), table.column("predicted")
    if column == predicted:
        return {row.number for row in rows if not authorship.is_by_user(row)}
    authorship.label = column
    return {row.number for row in rows if not predicted and authorship.is_by_model(row)}
