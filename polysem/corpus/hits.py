"""Every use of a word in a collection of texts, as a table of contexts."""

import re
import warnings
from collections.abc import Callable
from dataclasses import dataclass
from itertools import starmap
from pathlib import PurePosixPath

from polysem.core.errors import PolysemError, PolysemWarning
from polysem.core.use import Use
from polysem.induction.clustering import check_size
from polysem.io.collection import Metadata, read_collection
from polysem.io.tables import ROLES, Numbered, Row, Table
from polysem.io.texts import Input
from polysem.text.languages import cell_code, detect
from polysem.text.morphology import Morphology
from polysem.text.typography import cleaned_use
from polysem.text.window import cut

SIDE_WORDS, SIDE_CHARACTERS = 25, 600
HIT_COLUMNS = ["start", "end", "form", "word", "positions", "context"]
_WORD = re.compile(r"\w[\w\u0300-\u036f\u00ad'’-]*")


@dataclass
class Hits:
    table: Table
    texts: list[tuple[Row, int]]  # each text's labels and number of words, with or without a hit


def find_hits(
    source: Input,
    word: str,
    forms: Callable[[str], Morphology],
    language: str | None,
    metadata: Metadata | None,
) -> Hits:
    """Each text is searched in `language`, or in that of its metadata, or in the detected one."""
    rows: list[Row] = []
    sizes, unlisted = [], []
    for text in read_collection(source):
        listed = metadata.of(text.file) if metadata else {}
        if listed is None:
            unlisted.append(text.file)
        labels = {"file": text.file, "folder": folder_of(text.file)}
        labels |= _renamed(text.metadata, listed or {})
        sizes.append((labels, len(_WORD.findall(text.text))))
        stated = (value for name, value in labels.items() if name.lower() in ROLES["language"])
        code = language or cell_code(next(stated, None)) or detect([word, text.text])
        spans = forms(code).spans(text.text, word)
        rows += (labels | _hit(text.text, *span, word) for span in spans)
        check_size(word, len(rows))
    if metadata and unlisted:
        message = f"{metadata.path} lacks {len(unlisted)} of the texts, such as {unlisted[0]}"
        warnings.warn(message, PolysemWarning, stacklevel=2)
    if not rows:
        raise PolysemError(f"no form of {word!r} is in {source.path}: {source.account()}")
    columns = list(dict.fromkeys(name for labels, _ in sizes for name in labels))
    return Hits(
        Table(source.path, columns + HIT_COLUMNS, starmap(Numbered, enumerate(rows, 2))), sizes
    )


def folder_of(file: str) -> str:
    """A zip file is no folder here, or each zipped book would be a group of its own."""
    path = PurePosixPath(file.replace("\\", "/")).parent
    return "/".join(part for part in path.parts if not part.lower().endswith(".zip")) or "."


def _renamed(own: Row, listed: Row) -> Row:
    """The table overrides a book's own metadata. Neither takes the name of a hit's column."""
    taken, names = {*HIT_COLUMNS, "folder"}, {name.lower() for name in listed}
    merged = {k: v for k, v in own.items() if k not in names} | listed
    return {f"text_{k}" if k.lower() in taken else _spelt(k): v for k, v in merged.items()}


def _spelt(name: str) -> str:
    return name.lower() if name.lower() in ("author", "title", "genre", "date") else name


def _hit(text: str, start: int, end: int, word: str) -> Row:
    left = max(start - SIDE_CHARACTERS, 0)
    use = Use(text[left : end + SIDE_CHARACTERS], start - left, end - left, word)
    near = cut(cleaned_use(use), SIDE_WORDS)
    values = start, end, use.form, word, f"{near.start}-{near.end}", near.text
    return dict(zip(HIT_COLUMNS, values, strict=True))
