"""WordNet's database files. A synset is named `OFFSET-POS`, as in `09213565-n`."""

import re
from collections import defaultdict
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from polysem.errors import PolysemError
from polysem.use import Use

POS_FILES = {"n": "noun", "v": "verb", "a": "adj", "r": "adv"}
KEY_TYPES = {"1": "n", "2": "v", "3": "a", "4": "r", "5": "a"}  # satellites count as adjectives
LEXICOGRAPHER_FILES = 45


@dataclass(frozen=True, slots=True)
class Sense:
    key: str
    synset: str
    rank: int


@dataclass(frozen=True, slots=True)
class Synset:
    id: str
    lexicographer_file: int
    lemmas: list[str]
    definition: str


def key_pos(key: str) -> str:
    return KEY_TYPES[key.partition("%")[2][:1]]


class WordNet:
    def __init__(self, folder: Path) -> None:
        for name in ["index.sense", *(f"data.{pos}" for pos in POS_FILES.values())]:
            if not (folder / name).is_file():
                raise PolysemError(f"{folder} is not a WordNet database folder: it lacks {name}")
        self.folder = folder
        self._data = {
            pos: (folder / f"data.{name}").read_bytes() for pos, name in POS_FILES.items()
        }

    @cached_property
    def _entries(self) -> dict[tuple[str, str], list[Sense]]:
        entries = defaultdict(list)
        for line in (self.folder / "index.sense").read_text(encoding="utf-8").splitlines():
            key, offset, rank, _ = line.split()
            pos = key_pos(key)
            entries[key.partition("%")[0], pos].append(Sense(key, f"{offset}-{pos}", int(rank)))
        return {entry: sorted(senses, key=lambda s: s.rank) for entry, senses in entries.items()}

    @cached_property
    def keys(self) -> set[str]:
        return {sense.key for senses in self._entries.values() for sense in senses}

    def senses(self, lemma: str, pos: str | None) -> list[Sense]:
        """The candidates in WordNet's order; none for an unknown entry."""
        return self._entries.get((lemma.lower().replace(" ", "_"), pos or ""), [])

    def synset(self, name: str) -> Synset:
        offset, pos = name.split("-")
        data, start = self._data[pos], int(offset)
        head, _, gloss = data[start : data.find(b"\n", start)].decode().partition("|")
        columns = head.split()
        if columns[:1] != [offset]:
            raise PolysemError(f"{self.folder}: data.{POS_FILES[pos]} has no synset at {offset}")
        words = columns[4 : 4 + 2 * int(columns[3], 16) : 2]
        lemmas = [re.sub(r"\((a|p|ip)\)$", "", word).replace("_", " ") for word in words]
        # Example sentences are cut off: WiC's test pairs were drawn from them.
        definition = re.split(r'[;:,]\s*(?:e\.g\.,?\s*)?"|\s"[^"]*"\s*(?:;\s*"|$)', gloss.strip())[
            0
        ]
        return Synset(name, int(columns[1]), lemmas, definition.strip(" ;:"))

    def gloss_use(self, name: str) -> Use:
        """A synset as `up to three lemmas: definition`, with the lemmas as the target."""
        synset = self.synset(name)
        lemmas = ", ".join(synset.lemmas[:3])
        return Use(
            f"{lemmas}: {synset.definition}", 0, len(lemmas), synset.lemmas[0], name[-1], name
        )
