"""Any dictionary, behind one interface."""

import warnings
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from functools import lru_cache
from os import PathLike
from pathlib import Path
from typing import Any

from polysem.core import arguments
from polysem.core.account import Account
from polysem.core.errors import PolysemError, PolysemWarning
from polysem.core.keys import content_key, source_of
from polysem.dictionaries.inventory import Inventory
from polysem.dictionaries.sense import Sense, pos_of
from polysem.dictionaries.sources import DictionarySource, find_source
from polysem.dictionaries.store import EMPTY, SenseIndex, key_of
from polysem.dictionaries.typed import typed_senses
from polysem.io.tables import records_of, table_from
from polysem.text.languages import FAVOURED, WRITTEN_AS, serves
from polysem.text.morphology import Morphology

LARGEST_UNKEPT = 200_000  # bytes; a larger dictionary is indexed once, in the cache
DICTIONARY_LANGUAGE = 1e-4  # as in `FAVOURED`


class Dictionary:
    """The senses of a table, an inventory, a Wiktionary extract or a wordnet.

    `source` is a file or a folder, `wordnet`, a lexicon of the `wn` library such as `oewn:2024`,
    an `Inventory`, senses, or a table as a pandas frame or as dicts. `language` is that of its
    words, where it has one and says so. `fingerprint` changes with its content. `account`
    says what was read, and what was left out.
    """

    def __init__(self, source: str | Path | Inventory | Iterable[Any]) -> None:
        self.paths = [Path(source)] if isinstance(source, str | PathLike) else []  # never written
        if isinstance(source, str | PathLike):
            found = find_source(source)
        else:
            senses = source.senses() if isinstance(source, Inventory) else source
            found = _given(senses)
        self.name, self.is_wordnet = found.name, found.is_wordnet
        self.fingerprint = content_key(found.identity, source_of(SenseIndex, Morphology))
        if found.size > LARGEST_UNKEPT:
            self._index = SenseIndex.cached(self.fingerprint, found.read)
        else:
            self._index = SenseIndex.in_memory(found.read)
        self._entry = lru_cache(maxsize=50_000)(self._index.senses)
        self._bases = lru_cache(maxsize=50_000)(self._index.bases)
        summary, self.account = self._index.summary, self._index.account
        language = summary["languages"][0] if self._has_one_language() else None
        self.language: str | None = None if language in WRITTEN_AS else language
        if summary["senses"] == summary["empty"]:
            raise PolysemError(f"{self.name} has no sense with a definition or an example")
        if empty := summary["empty"]:
            names = next(x.names for x in self.account.omissions if x.reason == EMPTY)
            message = (
                f"{self.name}: {empty:,} of the senses {'has' if empty == 1 else 'have'} neither "
                f"a definition nor an example, and can get no use: {', '.join(names[:3])}"
            )
            warnings.warn(message + ", ..." * (empty > 3), PolysemWarning, stacklevel=2)

    def _has_one_language(self) -> bool:
        return len(self._index.summary["languages"]) == 1

    def senses(self, word: str, pos: str | None = None, language: str | None = None) -> list[Sense]:
        """Of a lemma or a phrase, in any letter case, and in the dictionary's order.

        `language` picks among those of a dictionary that has several.
        """
        found, wanted = self._entry(key_of(arguments.text(word, "word"))), pos_of(pos)
        if language and not self._has_one_language():
            found = [sense for sense in found if serves(sense.language, language)]
        return [sense for sense in found if not wanted or sense.pos in (None, wanted)]

    def bases(self, form: str, language: str | None = None) -> list[str]:
        """The words that the dictionary lists this form under, in lower case."""
        wanted = self._index.summary["languages"][0] if self._has_one_language() else language
        return list(self._bases(key_of(form), wanted))

    def forms(self, word: str, language: str | None = None) -> list[str]:
        """Those that the dictionary lists under this word, in lower case."""
        listed = self._index.forms(key := key_of(word))
        return [form for form in listed if key in self.bases(form, language)]

    def phrases(self, word: str) -> list[str]:
        """Those that begin or end with the word, in lower case."""
        return self._index.phrases(key_of(word))

    def words(self) -> list[str]:
        return [self._index.senses(key)[0].word for key in self._index.keys()]  # noqa: SIM118

    def __iter__(self) -> Iterator[Sense]:
        return iter(self._index)

    def __len__(self) -> int:
        return int(self._index.summary["senses"])


def favoured_by(*dictionaries: Dictionary | None) -> dict[str, float]:
    """The languages for `detect` to favour: the dictionaries', and then the usual ones."""
    languages = (dictionary.language for dictionary in dictionaries if dictionary is not None)
    known = dict.fromkeys(filter(None, languages), DICTIONARY_LANGUAGE)
    return known | {code: share for code, share in FAVOURED.items() if code not in known}


def _given(source: Any) -> DictionarySource:
    items = [item for item, _ in arguments.many(records_of(source), "the dictionary")]
    of_table = Account()
    if items and isinstance(items[0], Mapping):
        senses = list(typed_senses(table_from(items), of_table))
    else:
        senses = [_checked(item, f"senses[{number}]") for number, item in enumerate(items)]

    def read(account: Account) -> list[Sense]:
        account.add(of_table)
        return senses

    return DictionarySource("dictionary", senses, 0, read)


def _checked(sense: object, name: str) -> Sense:
    if not isinstance(sense, Sense):
        raise PolysemError(f"{name} must be a polysem.Sense, not {type(sense).__name__}")
    missing = arguments.is_missing(sense.definition)
    return replace(
        sense,
        word=arguments.word(sense.word, f"{name}.word"),
        id=str(sense.id),
        definition=None if missing else arguments.text(sense.definition, f"{name}.definition"),
        examples=tuple(arguments.texts(sense.examples, f"{name}.examples")),
        pos=pos_of(sense.pos),
    )
