"""SemCor 3.0 in NLTK's XML."""

import re
from collections.abc import Container, Iterator
from pathlib import Path

from polysem.formats.wordnet import key_pos
from polysem.formats.xml import parse_xml
from polysem.text.detokenize import detokenize
from polysem.use import Use


def read_semcor(folder: Path, known_keys: Container[str]) -> Iterator[tuple[Use, list[str]]]:
    """Yield each tagged word with its sense keys. A use's id is `DOCUMENT.sN.tN`."""
    for path in sorted(folder.glob("*/tagfiles/*.xml")):
        for number, sentence in enumerate(parse_xml(path).iter("s")):
            tokens = [token for token in sentence if token.text]
            text, spans = detokenize(token.text or "" for token in tokens)
            for index, (token, span) in enumerate(zip(tokens, spans, strict=True)):
                lemma = token.get("lemma", "").lower()
                tags = re.sub(r"\((a|p|ip)\)", "", token.get("lexsn", "")).lower().split(";")
                if keys := [key for tag in tags if (key := f"{lemma}%{tag}") in known_keys]:
                    name = f"{path.stem}.s{number}.t{index}"
                    yield Use(text, *span, lemma, key_pos(keys[0]), name), keys
