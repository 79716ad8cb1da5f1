"""MuCoW: homonyms in sentences, labelled automatically by their English translations."""

from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from polysem.core.files import read_json
from polysem.io.plain import read_lines


class TranslatedWord(NamedTuple):
    language: str
    word: str
    text: str
    translations: tuple[str, ...]  # of its sense


def read_mucow(folder: Path) -> Iterator[TranslatedWord]:
    for keys in sorted(folder.glob("*-en.key.txt")):
        texts = read_lines(keys.with_name(keys.name.replace(".key.", ".text.")))
        for line, text in zip(read_lines(keys), texts, strict=True):
            _, _, word, right, _ = line.split("\t")
            yield TranslatedWord(keys.name[:2], word, text.strip(), tuple(right.split()))
    for path in sorted(folder.glob("*-en.mucow.scoring.json")):
        rows, senses = read_json(path), defaultdict[tuple[str, str], dict[str, None]](dict)
        for row in rows:
            senses[row["ambig word"], row["sense"]][row["original translation"].lower()] = None
        for row in rows:
            translations = tuple(senses[row["ambig word"], row["sense"]])
            yield TranslatedWord(path.name[:2], row["ambig word"], row["source"], translations)
