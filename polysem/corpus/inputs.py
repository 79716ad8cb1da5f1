"""What a study reads: a table or a concordance, or texts to search."""

from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

from polysem.core import arguments
from polysem.core.errors import PolysemError
from polysem.corpus.corpus import Corpus, existing
from polysem.io.concordance import read_contexts
from polysem.io.tables import NO_ALIASES, Aliases, Table, table_from

Source = str | Path | Corpus | Iterable[Mapping[str, Any]] | Any  # the last is a pandas frame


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


def words_of(words: str | Iterable[str] | None) -> list[str]:
    given = (
        [(words, "word")]
        if isinstance(words, str)
        else arguments.many([] if words is None else words, "words")
    )
    return list(dict.fromkeys(" ".join(arguments.word(*item).split()) for item in given))
