"""Wiktionary, as the JSONL of wiktextract: a line for each word, etymology and part of speech."""

import re
import unicodedata
from collections.abc import Iterator
from itertools import pairwise
from typing import Any

from polysem.core.errors import PolysemError
from polysem.dictionaries.sense import Inflection, Sense, Variant, pos_of
from polysem.dictionaries.store import Item
from polysem.io.packed import File
from polysem.io.tables import NumberedRow, Row, read_objects
from polysem.text.languages import stated_code

MOST_EXAMPLES = 3  # of a sense; the shortest, since many are long quotations
# The tags of a word that is made from another, and is no form of it
DERIVED = {"agent", "diminutive", "augmentative", "noun-from-verb", "relational", "affective"}
# And of what else stands under `forms`
NO_FORMS = DERIVED | {
    *("romanization", "transliteration", "table-tags", "inflection-template", "class"),
    *("auxiliary", "classifier", "counter", "abbreviation", "adjective", "adverb", "also"),
    "error-unrecognized-form",
}
COUNTERPARTS = {"noun": {"feminine", "masculine"}, "verb": {"perfective", "imperfective"}}
# Marks of length and tone, which links and tables have, and titles and texts lack
_LENGTH, _TONE = "[\u0304\u0306]", "(?<=[aeiourаеиоур])[\u0300-\u0304\u030f\u0311\u0323]+"
MARKS = {
    **dict.fromkeys(["la", "grc", "enm", "goh", "gmh", "osx", "odt", "ofs"], _LENGTH),
    **dict.fromkeys(["sh", "sl", "tl"], _TONE),
    "ang": "[\u0304\u0307]",
    "lt": "[\u0300\u0301\u0303]",
}
_EQUIVALENT = re.compile(r"(?:fe)?male equivalent of ", re.IGNORECASE)
_WORD = re.compile(r"\w+")


def is_wiktionary(file: File) -> bool:
    try:
        first: Row = next(read_objects(file), {})
    except PolysemError:  # such as an inventory, whose first line is no whole object
        return False
    return "senses" in first or "redirect" in first


def wiktionary_senses(file: File) -> Iterator[Item]:
    for line in read_objects(file):
        try:
            yield from _entry(line) if line.get("senses") else ()
        except (AttributeError, KeyError, TypeError, IndexError):
            raise PolysemError(f"{file}, line {line.number}: not an entry of wiktextract") from None


def _entry(line: NumberedRow) -> Iterator[Item]:
    word, language, is_lemma = line["word"].strip(), stated_code(line.get("lang_code")), False
    for sense in line["senses"]:
        glosses, tags = sense.get("glosses", []), set(sense.get("tags", []))
        if sense.get("form_of") or "form-of" in tags:
            bases = [base["word"] for base in sense.get("form_of", [])]
            meaning = _meaning(glosses, bases, tags)
            if (tags & DERIVED and "plural" not in tags) or any(map(_EQUIVALENT.match, glosses)):
                glosses = meaning or glosses
            else:
                yield from (Inflection(word, _title(base, language), language) for base in bases)
                if not (glosses := meaning):
                    continue
        is_lemma, found = True, _sense(line, sense, glosses)
        if sense.get("alt_of") and "misspelling" not in tags:
            yield Variant(found, _title(sense["alt_of"][0]["word"], language))
        else:
            yield found
    for form in _forms(line) if is_lemma else ():
        yield Inflection(_title(form, language), word, language)


def _sense(line: NumberedRow, sense: Row, glosses: list[str]) -> Sense:
    shown = [e for e in sense.get("examples", []) if e.get("text", "").strip()]
    examples = sorted(shown, key=lambda e: len(e["text"]))[:MOST_EXAMPLES]
    return Sense(
        line["word"].strip(),
        str(sense.get("id", "")),
        _definition(glosses),
        tuple(example["text"] for example in examples),
        pos_of(line.get("pos")),
        stated_code(line.get("lang_code")),
        tuple(map(_position, examples)),
        is_name=line.get("pos") == "name",
        family=str(line.get("etymology_number", f"line {line.number}")),
        parent=next(iter(glosses), None),
    )


def _meaning(glosses: list[str], bases: list[str], tags: set[str]) -> list[str]:
    """What follows "agent noun of lehren", in that gloss or below it, unless it is grammar."""
    if not glosses or glosses[0].startswith("inflection of"):
        return []
    after = [glosses[0].partition(f" {base}{mark} ")[2] for base in bases for mark in ":;"]
    grammar = set(_WORD.findall(" ".join(tags)))

    def is_meaning(gloss: str) -> bool:
        words = _WORD.findall(gloss.lower())
        return 2 * sum(word in grammar for word in words) < len(words)

    return list(filter(is_meaning, [*after, *glosses[1:]]))


def _forms(line: NumberedRow) -> Iterator[str]:
    """Not a table's phrases, such as "has been seen", nor the other gender's or aspect's word."""
    spaces, counterparts = line["word"].count(" "), COUNTERPARTS.get(line.get("pos", ""), set())
    forms = ((x.get("form", ""), set(x.get("tags", []))) for x in line.get("forms") or [])
    return iter(
        dict.fromkeys(
            form
            for form, tags in forms
            if _WORD.search(form) and form.count(" ") <= spaces and not form.startswith("-")
            if not tags & NO_FORMS and not (tags and tags <= counterparts)
        )
    )


def _title(word: str, language: str | None) -> str:
    """As the word's page is named."""
    if language not in MARKS:
        return word
    return unicodedata.normalize(
        "NFC", re.sub(MARKS[language], "", unicodedata.normalize("NFD", word))
    )


def _definition(glosses: list[str]) -> str | None:
    """A subsense lists its parents' glosses before its own, which says most and may repeat them."""
    plain = ["", *(" ".join(gloss.split()) for gloss in glosses)]
    parts = (f"{gloss} ".removeprefix(f"{parent} ").strip() for parent, gloss in pairwise(plain))
    return " / ".join(reversed(dict.fromkeys(filter(None, parts)))) or None


def _position(example: dict[str, Any]) -> int | None:
    return next((int(span[0]) for span in example.get("bold_text_offsets", [])), None)
