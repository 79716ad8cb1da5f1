"""What a study reads: a table or a concordance, or texts to search."""

from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

from polysem.core import arguments
from polysem.core.account import Account
from polysem.core.errors import PolysemError
from polysem.corpus.context_table import ContextTable
from polysem.corpus.corpus import Corpus, existing
from polysem.dictionaries.dictionary import Dictionary
from polysem.io.concordance import ContextReader, read_contexts
from polysem.io.tables import NO_ALIASES, Aliases, Table, table_from
from polysem.model.model import Model

Source = str | Path | Corpus | Iterable[Mapping[str, Any]] | Any  # the last is a pandas frame
LACKS_WORD = "the context lacks its word"


def table_of(
    source: Source, metadata: object = None, aliases: Aliases = NO_ALIASES
) -> Table | None:
    """None for texts. `aliases` name the columns of the roles "text" and "word"."""
    if isinstance(source, Corpus):
        if metadata:
            raise PolysemError("a Corpus has its own metadata: name the table there")
        table = None
    elif isinstance(source, str | Path):
        table = read_contexts(existing(source), aliases)
    else:
        table = table_from(source, aliases)
    if aliases and not table:
        raise PolysemError("--text-column and --word-column are for a table, but these are texts")
    if table and metadata:
        raise PolysemError("--metadata describes text files: add a column to the table")
    return table


def contexts_of(
    table: Table,
    words: list[str],
    language: str | None,
    model: Model,
    dictionary: Dictionary | None = None,
) -> ContextTable:
    if not (ContextReader(table).has_hits or table.column("word") or len(words) == 1):
        raise table.lacks("word", "; name the word with --word, or its column with --word-column")
    return ContextTable(table, words, language, model, dictionary)


def rows_account(
    contexts: ContextTable, reasons: Mapping[int, str], names: Mapping[int, str] | None = None
) -> Account:
    """A table's whole account. `reasons` say why more of its rows, by number, are left out,
    and `names` name those that need more than their number.
    """
    account = Account()
    account.add(contexts.table.account)
    reported = [x for x in contexts.account.omissions if x.kind == "row"]
    account.add(Account(omissions=reported))
    known = {name for omission in reported for name in omission.names}
    for number, reason in sorted(reasons.items()):
        if str(number) not in known:
            account.leave_out("row", reason, [(names or {}).get(number, number)])
    return account


def words_of(words: str | Iterable[str] | None) -> list[str]:
    given = (
        [(words, "word")]
        if isinstance(words, str)
        else arguments.many([] if words is None else words, "words")
    )
    return list(dict.fromkeys(" ".join(arguments.word(*item).split()) for item in given))
