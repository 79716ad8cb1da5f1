"""WordNet's database files. A synset is named `OFFSET-POS`, as in `09213565-n`."""

import re
from bisect import bisect_left
from collections import defaultdict
from dataclasses import dataclass
from functools import cached_property, lru_cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from polysem.core.errors import PolysemError
from polysem.core.use import Use
from polysem.datasets.keys import key_pos

POS_FILES = {"n": "noun", "v": "verb", "a": "adj", "r": "adv"}
OTHER_TAGS = {
    "n": "nn nns nnp nnps propn",
    "v": "vb vbd vbg vbn vbp vbz aux",
    "a": "s adjective jj jjr jjs",
    "r": "adverb rb rbr rbs",
}
OPEN_TAGS = {
    tag: pos for pos, tags in OTHER_TAGS.items() for tag in (pos, POS_FILES[pos], *tags.split())
}
UNINDEXED_SHARE = 0.001  # of the synsets; another edition's index may lack a few
_INDEXED = re.compile(r"%([1-5]):\S*+[ \t]+(\d++)[ \t]+\d++[ \t]+\d++[ \t]*$", re.MULTILINE)
_PUNCTUATED = re.compile(r"\n([^-.'%\n]*+[-.'][^%\n]*+)%")
_POSITION = re.compile(r"\((a|p|ip)\)$")
_EXAMPLES_START = re.compile(r'[;:,]\s*(?:e\.g\.,?\s*)?"|\s"[^"]*"\s*(?:;\s*"|$)')
# The lexicographer files by number, as `lexnames` lists them. Not every copy has that file.
SUPERSENSES = [
    f"{prefix}.{name}"
    for prefix, names in [
        ("adj", "all pert"),
        ("adv", "all"),
        ("noun", "Tops act animal artifact attribute body cognition communication event feeling"),
        ("noun", "food group location motive object person phenomenon plant possession process"),
        ("noun", "quantity relation shape state substance time"),
        ("verb", "body change cognition communication competition consumption contact creation"),
        ("verb", "emotion motion perception possession social stative weather"),
        ("adj", "ppl"),
    ]
    for name in names.split()
]


@dataclass(frozen=True, slots=True)
class WordSense:
    key: str
    synset: str
    rank: int
    count: int  # of tagged uses


@dataclass(frozen=True, slots=True)
class Synset:
    id: str
    lexicographer_file: int
    lemmas: list[str]
    definition: str
    examples: list[str]  # WiC was drawn from these: keep them from any model that it scores
    pointers: list[tuple[str, str]]  # WordNet's symbol for a relation, and the related synset

    def is_proper(self, word: str) -> bool:
        """Whether it writes the word, or else all its lemmas, only with a capital."""
        spellings = [lemma for lemma in self.lemmas if lemma.lower() == word.lower()]
        return all(lemma != lemma.lower() for lemma in spellings or self.lemmas)


def parse_pos(name: str | None) -> str | None:
    """From `n`, `NOUN`, `adj`, `adverb`, Penn's `VBD` and the like."""
    if name is None or (isinstance(name, str) and not name.strip()):
        return None
    if not isinstance(name, str) or (tag := name.strip().lower().rstrip(".")) not in OPEN_TAGS:
        raise PolysemError(f"{name!r} is no part of speech that WordNet has: use n, v, a or r")
    return OPEN_TAGS[tag]


def _entries(lines: list[str]) -> dict[tuple[str, str], list[WordSense]]:
    entries = defaultdict(list)
    for key, offset, rank, count in map(str.split, lines):
        pos = key_pos(key)
        sense = WordSense(key, f"{offset}-{pos}", int(rank), int(count))
        entries[key.partition("%")[0], pos].append(sense)
    return {entry: sorted(senses, key=lambda s: s.rank) for entry, senses in entries.items()}


class WordNet:
    def __init__(self, folder: Path) -> None:
        for name in ["index.sense", *(f"data.{pos}" for pos in POS_FILES.values())]:
            if not (folder / name).is_file():
                raise PolysemError(f"{folder} is not a WordNet database folder: it lacks {name}")
        self.folder = folder
        self._data = {
            pos: (folder / f"data.{name}").read_bytes() for pos, name in POS_FILES.items()
        }
        self.synset = lru_cache(maxsize=20_000)(self._synset)
        self._entries = lru_cache(maxsize=200_000)(self._read_entries)

    @cached_property
    def _index(self) -> str:
        """It is checked whole, and parsed only where it is asked: all of it would take seconds."""
        try:
            text = (self.folder / "index.sense").read_text(encoding="utf-8")
        except ValueError as error:
            raise PolysemError(f"{self.folder}: index.sense is damaged ({error})") from None
        synsets = _INDEXED.findall(text)
        if len(synsets) != len(text.splitlines()):
            line = next(line for line in text.splitlines() if not _INDEXED.search(line))
            raise PolysemError(f"{self.folder}: index.sense is damaged (at {line[:60]!r})")
        self._check_whole({(kind if kind != "5" else "3") + offset for kind, offset in synsets})
        return text

    @cached_property
    def _lines(self) -> list[str]:
        return sorted(self._index.splitlines())

    def _read_entries(self, lemma: str) -> dict[str, list[WordSense]]:
        first = bisect_left(self._lines, f"{lemma}%")
        if first == len(self._lines) or not self._lines[first].startswith(f"{lemma}%"):
            return {}
        lines = self._lines[first : bisect_left(self._lines, f"{lemma}&", first)]
        return {pos: senses for (_, pos), senses in _entries(lines).items()}

    @cached_property
    def entries(self) -> dict[tuple[str, str], list[WordSense]]:
        return _entries(self._index.splitlines())

    def punctuated_lemmas(self) -> list[str]:
        """Those with a hyphen, a period or an apostrophe."""
        return list(dict.fromkeys(_PUNCTUATED.findall(f"\n{self._index}")))

    def _check_whole(self, indexed: set[str]) -> None:
        """A file that was cut at a line's end still parses. The licence's lines are indented."""
        stored = sum(
            d.count(b"\n") - (b"\n" + d[:8000]).count(b"\n  ") for d in self._data.values()
        )
        if abs(stored - len(indexed)) > stored * UNINDEXED_SHARE:
            raise PolysemError(
                f"{self.folder}: index.sense names {len(indexed):,} synsets and the data files "
                f"hold {stored:,}, so one of them is cut short: fetch it again"
            )

    @cached_property
    def has_counts(self) -> bool:
        return any(int(line.split()[3]) for line in self._lines)

    @cached_property
    def keys(self) -> set[str]:
        return {sense.key for senses in self.entries.values() for sense in senses}

    @cached_property
    def synsets(self) -> list[str]:
        return sorted({sense.synset for senses in self.entries.values() for sense in senses})

    @cached_property
    def version(self) -> str:
        """Open English WordNet's licence also names the Princeton version that it grew from.

        Its year is not always renewed, so that of the folder, as in `oewn2024`, comes first.
        """
        licence = self._data["n"][:4000]
        if b"english wordnet" in licence.lower():
            names = " ".join([*self.folder.resolve().parts[:-3:-1], licence.decode("latin-1")])
            year = re.search(r"(?:oewn|english.wordnet)\W?(20\d\d)", names, re.IGNORECASE)
            return f"oewn:{year[1]}" if year else "oewn"
        found = re.search(rb"WordNet (\S+) Copyright", licence)
        return found[1].decode() if found else "unknown"

    def ili(self, synset: str) -> str | None:
        """Its id in the interlingual index, which numbers the lines of 3.0's files in a row."""
        if self.version != "3.0":
            return None
        starts, before = self._starts[synset[-1]]
        return f"i{before + starts.searchsorted(int(synset[:-2])) + 1}"

    @cached_property
    def _starts(self) -> dict[str, tuple[NDArray[np.intp], int]]:
        """The offsets of a file's synsets, and the number of synsets before it."""
        found, before = {}, 0
        for pos in "arvn":
            codes = np.frombuffer(b"\n" + self._data[pos], np.uint8)
            starts = np.flatnonzero(codes[:-1] == ord("\n"))
            found[pos] = starts[codes[starts + 1] != ord(" ")], before
            before += len(found[pos][0])
        return found

    @cached_property
    def ilis(self) -> dict[str, str]:
        return {name: ili for name in self.synsets if (ili := self.ili(name))}

    def name_of(self, synset: Synset) -> str:
        """As in `bank.n.01`: its first lemma, and its number among that lemma's senses."""
        lemma, pos = synset.lemmas[0].lower().replace(" ", "_"), synset.id[-1]
        matching = (sense for sense in self.senses(lemma, pos) if sense.synset == synset.id)
        sense = next(matching, WordSense("", "", 1, 0))
        return f"{lemma}.{'s' if '%5' in sense.key else pos}.{sense.rank:02}"

    def irregular_forms(self, pos: str) -> dict[str, list[str]]:
        path = self.folder / f"{POS_FILES[pos]}.exc"
        lines = path.read_text(encoding="utf-8").splitlines() if path.exists() else []
        forms: dict[str, list[str]] = defaultdict(list)
        for form, *lemmas in filter(None, map(str.split, lines)):
            forms[form] += lemmas
        return dict(forms)

    def senses(self, lemma: str, pos: str | None) -> list[WordSense]:
        """The candidates in WordNet's order; none for an unknown entry."""
        return self._entries(lemma.lower().replace(" ", "_")).get(pos or "", [])

    def has(self, lemma: str, pos: str) -> bool:
        """For a lemma in WordNet's own spelling."""
        return pos in self._entries(lemma)

    def has_start(self, letters: str) -> bool:
        place = bisect_left(self._lines, letters)
        return place < len(self._lines) and self._lines[place].startswith(letters)

    def count(self, lemma: str, pos: str | None) -> int:
        """How often the entry was tagged in WordNet's own concordances."""
        return sum(sense.count for sense in self.senses(lemma, pos))

    def is_proper(self, sense: WordSense) -> bool:
        return self.synset(sense.synset).is_proper(sense.key.partition("%")[0].replace("_", " "))

    def _synset(self, name: str) -> Synset:
        try:
            return self._parse(name)
        except (ValueError, IndexError):
            raise PolysemError(f"{self.folder}: the synset {name} is damaged") from None

    def _parse(self, name: str) -> Synset:
        offset, pos = name.split("-")
        data, start = self._data[pos], int(offset)
        head, _, gloss = data[start : data.find(b"\n", start)].decode().partition("|")
        columns = head.split()
        if columns[:1] != [offset]:
            raise PolysemError(f"{self.folder}: data.{POS_FILES[pos]} has no synset at {offset}")
        words = columns[4 : 4 + 2 * int(columns[3], 16) : 2]
        lemmas = [_POSITION.sub("", word).replace("_", " ") for word in words]
        definition = _EXAMPLES_START.split(gloss.strip())[0]
        examples = re.findall(r'"([^"]+)"', gloss.strip()[len(definition) :])
        first = 5 + 2 * len(words)
        pointers = [
            (columns[n], f"{columns[n + 1]}-{columns[n + 2].replace('s', 'a')}")
            for n in range(first, first + 4 * int(columns[first - 1]), 4)
        ]
        return Synset(name, int(columns[1]), lemmas, definition.strip(" ;:"), examples, pointers)

    def gloss_use(self, name: str) -> Use:
        """A synset as `up to three lemmas: definition`, with the lemmas as the target."""
        synset = self.synset(name)
        lemmas = ", ".join(synset.lemmas[:3])
        return Use(
            f"{lemmas}: {synset.definition}", 0, len(lemmas), synset.lemmas[0], name[-1], name
        )
