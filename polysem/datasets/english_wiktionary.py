"""A copy of English Wiktionary's English entries, with a JSON file for each first two letters."""

import html
import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from polysem.core.files import read_json

POS_NAMES = {"Noun": "n", "Verb": "v", "Adjective": "a", "Adverb": "r"}
# A sense that only points to another word: "plural of", "(US) Alternative spelling of"
_POINTER = re.compile(
    r"(\(.*?\) )?([\w-]+ ){0,5}(plural|participle|tense|past|forms?|spelling|misspelling|synonym"
    r"|abbreviation|initialism|acronym|clipping|ellipsis|comparative|superlative) of ",
    re.IGNORECASE,
)


class WiktionarySense(NamedTuple):
    etymology: int
    definition: str
    examples: list[str]


def read_entries(folder: Path) -> Iterator[tuple[str, str, list[WiktionarySense]]]:
    """Each word and part of speech, with its senses of all etymologies."""
    for path in sorted(folder.glob("*/*.json")):
        for word, entry in read_json(path).items():
            by_pos: dict[str, list[WiktionarySense]] = {}
            for number, etymology in enumerate(entry["etymologies"], 1):
                for part in etymology["partsOfSpeech"]:
                    if pos := POS_NAMES.get(part["partOfSpeech"]):
                        by_pos.setdefault(pos, []).extend(
                            WiktionarySense(
                                number, definition, list(map(_plain, sense["examples"]))
                            )
                            for sense in part["senses"]
                            if (definition := _plain(sense["sense"]))
                            and not _POINTER.match(definition)
                        )
            yield from ((word, pos, senses) for pos, senses in by_pos.items())


def _plain(text: str) -> str:
    return " ".join(html.unescape(re.sub(r"<[^>]*>", "", text)).split())
