"""The XML of the WSD evaluation framework (Raganato et al. 2017)."""

from collections.abc import Iterator
from pathlib import Path

from polysem.core.errors import PolysemError
from polysem.core.use import Use
from polysem.io.xml import name_of, parse_xml
from polysem.text.detokenize import detokenize

POS_TAGS = {"NOUN": "n", "VERB": "v", "ADJ": "a", "ADV": "r"}


def is_framework(path: Path) -> bool:
    return name_of(root := parse_xml(path)) == "corpus" or root.find(".//instance") is not None


def read_framework(path: Path) -> Iterator[Use]:
    root = parse_xml(path)
    if root.find(".//sentence/instance") is None:
        raise PolysemError(f"{path} is not WSD framework XML: no <sentence> has an <instance>")
    for sentence in root.iter("sentence"):
        tokens = list(sentence.iter("wf", "instance"))
        text, spans = detokenize((token.text or "").strip() for token in tokens)
        for token, span in zip(tokens, spans, strict=True):
            if token.tag != "instance":
                continue
            name, lemma = token.get("id"), token.get("lemma")
            if not name or not lemma:
                raise PolysemError(
                    f"{path}, line {token.sourceline}: an instance needs id and lemma"
                )
            yield Use(text, *span, lemma.lower(), POS_TAGS.get(token.get("pos", "").upper()), name)
