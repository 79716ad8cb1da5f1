"""Wiktionary, as the JSONL of wiktextract: a line for each word, etymology and part of speech."""

from collections.abc import Iterator
from typing import Any

from polysem.core.errors import PolysemError
from polysem.dictionaries.sense import Inflection, Sense, pos_of
from polysem.io.packed import File
from polysem.io.tables import NumberedRow, Row, read_objects

MOST_EXAMPLES = 3  # of a sense; the shortest, since many are long quotations


def is_wiktionary(file: File) -> bool:
    try:
        first: Row = next(read_objects(file), {})
    except PolysemError:  # such as an inventory, whose first line is no whole object
        return False
    return "senses" in first or "redirect" in first


def wiktionary_senses(file: File) -> Iterator[Sense | Inflection]:
    for line in read_objects(file):
        try:
            yield from _entry(line)
        except (AttributeError, KeyError, TypeError, IndexError):
            raise PolysemError(f"{file}, line {line.number}: not an entry of wiktextract") from None


def _entry(line: NumberedRow) -> Iterator[Sense | Inflection]:
    for sense in line.get("senses") or []:
        word = line["word"].strip()
        if sense.get("form_of") or "form-of" in sense.get("tags", []):
            yield from (Inflection(word, base["word"]) for base in sense.get("form_of", []))
            continue
        shown = [e for e in sense.get("examples", []) if e.get("text", "").strip()]
        examples = sorted(shown, key=lambda e: len(e["text"]))[:MOST_EXAMPLES]
        yield Sense(
            word,
            str(sense.get("id", "")),
            _definition(sense.get("glosses", [])),
            tuple(example["text"] for example in examples),
            pos_of(line.get("pos")),
            line.get("lang_code"),
            tuple(map(_position, examples)),
            is_name=line.get("pos") == "name",
            family=str(line.get("etymology_number", f"line {line.number}")),
            parent=next(iter(sense.get("glosses", [])), None),
        )


def _definition(glosses: list[str]) -> str | None:
    """A subsense lists its parents' glosses before its own, which says most."""
    return " / ".join(" ".join(gloss.split()) for gloss in reversed(glosses)).strip(" /") or None


def _position(example: dict[str, Any]) -> int | None:
    return next((int(span[0]) for span in example.get("bold_text_offsets", [])), None)
