"""MASC with Google's sense tags, through their map to WordNet. Files are split by their names."""

import re
from collections import Counter, defaultdict
from collections.abc import Container, Iterable, Iterator
from pathlib import Path

from polysem.core.use import Use
from polysem.datasets.keys import key_pos
from polysem.datasets.splits import part_of
from polysem.io.plain import read_lines
from polysem.io.xml import parse_xml

SENTENCE_STARTS = ("SENTENCE_BREAK", "PARAGRAPH_BREAK")
FEWEST_TAGS, LEAST_SHARE = 3, 0.15  # of a tag in SemCor, and of a key among those
_MARKS = re.compile(r"[\W_]")

SenseMap = dict[str, list[str]]  # from a tag to WordNet's keys


def manual_map(folder: Path, known: Container[str]) -> SenseMap:
    """The one that comes with the tags."""
    pairs = (line.split() for line in read_lines(folder / "manual_map.txt") if line.strip())
    return {sense: [key for key in keys.split(",") if key in known] for sense, keys in pairs}


def counted_map(folder: Path, known: Container[str], semcor: Iterable[tuple[Use, str]]) -> SenseMap:
    """By the keys that SemCor has where Google's copy of it has that tag; for a rare tag, by the
    manual map too. For a third of MASC's tags that map lacks SemCor's commonest key.
    """
    keys = {_surroundings(use.text, use.start, use.end): key for use, key in semcor}
    counts: dict[str, Counter[str]] = defaultdict(Counter)
    for path in sorted(folder.glob("semcor/*.xml")):
        for text, tags in _sentences(path):
            for start, end, sense in tags:
                if key := keys.get(_surroundings(text, start, end)):
                    counts[sense][key] += 1
    found = manual_map(folder, known)
    for sense, seen in counts.items():
        common = [key for key, n in seen.most_common() if n >= LEAST_SHARE * seen.total()]
        if seen.total() >= FEWEST_TAGS:
            found[sense] = common
        elif sense in found:
            found[sense] = list(dict.fromkeys(common + found[sense]))
    return found


def _surroundings(text: str, start: int, end: int) -> tuple[str, ...]:
    """The same in two copies that differ in their spacing and punctuation."""
    left, word, right = (
        _MARKS.sub("", x.lower()) for x in (text[:start], text[start:end], text[end:])
    )
    return left[-20:], word, right[:20]


def read_masc(folder: Path, part: str, keys: SenseMap) -> Iterator[tuple[Use, list[str]]]:
    """Yield each word that has sense keys, any of which is right. Its id is `FILE.sN.tN`."""
    for path in sorted(folder.glob("masc/*/*/*.xml")):
        for number, (text, tags) in enumerate(
            _sentences(path) if part_of(path.name) == part else []
        ):
            for place, (start, end, sense) in enumerate(tags):
                if found := keys.get(sense):
                    lemma, name = found[0].partition("%")[0], f"{path.stem}.s{number}.t{place}"
                    yield Use(text, start, end, lemma, key_pos(found[0]), name), found


def _sentences(path: Path) -> Iterator[tuple[str, list[tuple[int, int, str]]]]:
    text, tags = "", list[tuple[int, int, str]]()
    for word in parse_xml(path).iter("word"):
        if word.get("break_level") in SENTENCE_STARTS:
            yield text, tags
            text, tags = "", []
        text += " " * (bool(text) and word.get("break_level") != "NO_BREAK")
        start, text = len(text), text + word.get("text", "")
        tags += [(start, len(text), sense)] if (sense := word.get("sense")) else []
    yield text, tags
