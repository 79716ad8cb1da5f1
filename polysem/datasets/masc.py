"""MASC with Google's sense tags, through their map to WordNet. Files are split by their names."""

import zlib
from collections.abc import Container, Iterator
from pathlib import Path

from polysem.core.use import Use
from polysem.datasets.keys import key_pos
from polysem.io.plain import read_lines
from polysem.io.xml import parse_xml

SENTENCE_STARTS = ("SENTENCE_BREAK", "PARAGRAPH_BREAK")


def part_of(name: str) -> str:
    return {0: "dev", 1: "test"}.get(zlib.crc32(name.encode()) % 5, "train")


def read_masc(folder: Path, part: str, known: Container[str]) -> Iterator[tuple[Use, list[str]]]:
    """Yield each word that has sense keys, any of which is right. Its id is `FILE.sN.tN`."""
    pairs = (line.split() for line in read_lines(folder / "manual_map.txt") if line.strip())
    keys = {sense: [key for key in keys.split(",") if key in known] for sense, keys in pairs}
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
