"""Several dictionaries as one, such as a glossary over WordNet, and opening what a user names."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from os import PathLike
from pathlib import Path
from typing import Any, TypeGuard

from polysem.core import arguments
from polysem.core.account import Account
from polysem.core.errors import PolysemError
from polysem.core.keys import content_key
from polysem.dictionaries.dictionary import Dictionary
from polysem.dictionaries.inventory import Inventory
from polysem.dictionaries.sense import NO_SENSE, Sense
from polysem.dictionaries.store import key_of
from polysem.text.languages import serves

DictionaryLike = Dictionary | str | Path | Inventory | Iterable[Any]
Layer = Dictionary | str | Path  # English WordNet goes by its name or folder, and needs no index


class Dictionaries(Dictionary):
    """A word takes its senses from the first of `sources` that has it, or with `merge` from all.

    Of merged senses that share an id, the later ones have their dictionary's name before it.
    """

    def __init__(self, sources: Iterable[DictionaryLike], merge: bool = False) -> None:
        given = [source for source, _ in arguments.many(sources, "sources")]
        if not given:
            raise PolysemError("name at least one dictionary")
        self._sources, self.merges = list(map(_layer, given)), merge
        self.paths = [path for source in self._sources for path in paths_of(source)]
        parts = [source for source in self._sources if isinstance(source, Dictionary)]
        names = [x.name if isinstance(x, Dictionary) else Path(x).name for x in self._sources]
        self.name, self.is_wordnet = " + ".join(names), all(part.is_wordnet for part in parts)
        languages = {x.language if isinstance(x, Dictionary) else "en" for x in self._sources}
        self.language = languages.pop() if len(languages) == 1 else None
        self.fingerprint = content_key(names, [part.fingerprint for part in parts], merge)
        self.account = Account()
        for part in parts:
            self.account.add(part.account)

    @cached_property
    def _parts(self) -> list[Dictionary]:
        return list(map(opened, self._sources))

    def layers(self) -> list[Layer]:
        """What `disambiguate` tries in turn. English WordNet has its own way of finding words."""
        if not self.merges:
            return [layer for source in self._sources for layer in layers_of(source)]
        english = [source for source in self._sources if not isinstance(source, Dictionary)]
        return [_BesideWordNet(self._sources, merge=True), english[0]] if english else [self]

    def senses(self, word: str, pos: str | None = None, language: str | None = None) -> list[Sense]:
        senses: list[Sense] = []
        for part in self._parts:
            if not serves(part.language, language):
                continue
            taken = {sense.id for sense in senses} - {NO_SENSE}
            for sense in part.senses(word, pos, language):
                name = f"{part.name}:{sense.id}" if sense.id in taken else sense.id
                senses.append(replace(sense, id=name, source=sense.source or part.name))
            if senses and not self.merges:
                break
        return senses

    def bases(self, form: str, language: str | None = None) -> list[str]:
        parts = (part for part in self._parts if serves(part.language, language))
        return list(dict.fromkeys(base for part in parts for base in part.bases(form, language)))

    def forms(self, word: str, language: str | None = None) -> list[str]:
        parts = (part for part in self._parts if serves(part.language, language))
        return list(dict.fromkeys(form for part in parts for form in part.forms(word, language)))

    def phrases(self, word: str) -> list[str]:
        return list(dict.fromkeys(phrase for part in self._parts for phrase in part.phrases(word)))

    def words(self) -> list[str]:
        words = [word for part in self._parts for word in part.words()]
        first = {key_of(word): word for word in reversed(words)}
        return [word for word in dict.fromkeys(words) if first[key_of(word)] == word]

    def __iter__(self) -> Iterator[Sense]:
        return (sense for word in self.words() for sense in self.senses(word))

    def __len__(self) -> int:
        """Senses that another dictionary's hide count too."""
        return sum(map(len, self._parts))


class _BesideWordNet(Dictionaries):
    """The merged entries, less those that only English WordNet has."""

    def senses(self, word: str, pos: str | None = None, language: str | None = None) -> list[Sense]:
        others = (source for source in self._sources if isinstance(source, Dictionary))
        is_listed = any(source.senses(word, pos, language) for source in others)
        return super().senses(word, pos, language) if is_listed else []


def opened(dictionary: DictionaryLike) -> Dictionary:
    """A list of dictionaries, or of their names, stands for `Dictionaries`."""
    if isinstance(dictionary, Dictionary):
        return dictionary
    return Dictionaries(dictionary) if _is_several(dictionary) else Dictionary(dictionary)


def layers_of(dictionary: DictionaryLike) -> list[Layer]:
    layer = _layer(dictionary)
    return layer.layers() if isinstance(layer, Dictionaries) else [layer]


def paths_of(dictionary: Layer | None) -> list[Path]:
    if dictionary is None:
        return []
    return dictionary.paths if isinstance(dictionary, Dictionary) else [Path(dictionary)]


def is_english_wordnet(dictionary: str | Path) -> bool:
    """By its name, or as a folder of its database files."""
    is_named = str(dictionary).lower() == "wordnet" and not Path(dictionary).exists()
    return is_named or (Path(dictionary) / "index.sense").exists()


def _layer(dictionary: DictionaryLike) -> Layer:
    if isinstance(dictionary, str | Path) and is_english_wordnet(dictionary):
        return dictionary
    return opened(dictionary)


def _is_several(given: Any) -> TypeGuard[Sequence[DictionaryLike]]:
    kinds = Dictionary, Inventory, str, PathLike
    is_list = isinstance(given, Sequence) and not isinstance(given, str) and len(given) > 0
    return is_list and all(isinstance(item, kinds) for item in given)
