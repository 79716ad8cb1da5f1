"""A dictionary's senses, as rows with their definitions."""

from pathlib import Path

from polysem.core.errors import PolysemError
from polysem.core.use import Use
from polysem.dictionaries.wordnet import WordNet
from polysem.io.tables import Row, cell, read_table

COLUMNS = ["word", "sense", "definition"]

Defined = list[tuple[Row, Use]]


def definition_use(word: str, definition: str) -> Use:
    return Use(f"{word}: {definition}", 0, len(word), word)


def wordnet_definitions(wordnet: WordNet) -> Defined:
    uses = map(wordnet.gloss_use, wordnet.synsets)
    return [
        (dict(zip(COLUMNS, (use.form, use.id, use.text[use.end + 2 :]), strict=True)), use)
        for use in uses
    ]


def table_definitions(path: Path) -> Defined:
    """A sense may take several rows, of which one has its definition."""
    table = read_table(path)
    columns = table.required("word"), table.column("sense"), table.required("definition")
    senses: dict[tuple[str, str], dict[str, int]] = {}
    for row in table.rows:
        word, sense, definition = (" ".join(cell(row, name).split()) for name in columns)
        if not word:
            raise PolysemError(f"{path}, row {row.number}: the word is missing")
        senses.setdefault((word, sense or f"row {row.number}"), {}).setdefault(
            definition, row.number
        )
    if not senses:
        raise PolysemError(f"{path} has a header but no senses")
    defined = []
    for (word, sense), texts in senses.items():
        if len(own := [text for text in texts if text]) != 1:
            rows = " and ".join(str(texts[text]) for text in own[:2] or texts)
            fault = "two definitions, in rows" if own else "no definition, in row"
            raise PolysemError(f"{path}: the sense {sense} of {word} has {fault} {rows}")
        values = dict(zip(COLUMNS, (word, sense, own[0]), strict=True))
        defined.append((values, definition_use(word, own[0])))
    return defined
