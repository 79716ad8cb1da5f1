"""Princeton's sense-tagged glosses. Only definitions are read: the examples overlap with WiC."""

import gzip
from collections.abc import Container, Iterator
from pathlib import Path

from lxml import etree

from polysem.core.use import Use
from polysem.datasets.keys import key_pos
from polysem.text.detokenize import detokenize


def read_tagged_glosses(folder: Path, known: Container[str]) -> Iterator[tuple[Use, list[str]]]:
    """Each single word that has a sense, with its keys. A verb's definition starts with `to`."""
    for path in sorted(folder.glob("*.xml.gz")):
        with gzip.open(path) as file:
            for _, definition in etree.iterparse(file, tag="def", resolve_entities=False):
                yield from _tagged(definition, known)
                definition.clear()


def _tagged(definition: etree._Element, known: Container[str]) -> Iterator[tuple[Use, list[str]]]:
    name, tokens = definition.get("id", ""), list(definition.iter("wf", "cf"))
    lead = ["to"] * name.startswith("v")
    text, spans = detokenize(lead + ["".join(map(str, t.itertext())).strip() for t in tokens])
    for number, (token, span) in enumerate(zip(tokens, spans[len(lead) :], strict=True)):
        # The corpus gives satellites the key type of other adjectives.
        given = (tag.get("sk", "") for tag in token.findall("id"))
        keys = [key for raw in given for key in {raw, raw.replace("%3", "%5")} if key in known]
        if keys:
            lemma = keys[0].partition("%")[0]
            yield Use(text.rstrip(";"), *span, lemma, key_pos(keys[0]), f"{name}.{number}"), keys
