"""ELEXIS-WSD and AXOLOTL: uses that are labelled with the senses of real dictionaries."""

import re
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

from polysem.core.use import Use
from polysem.io.conllu import read_sentences
from polysem.io.plain import read_lines
from polysem.io.tables import Row, cell, read_table

ELEXIS_PARTS = {"dev": 0, "test": 1}  # what a sentence's number leaves when it is divided by 5


def elexis_files(folder: Path, language: str) -> tuple[Path, Path]:
    """Its sentences and its dictionary."""
    return (
        folder / f"corpora/elexis-wsd-{language}_corpus.conllu",
        folder / f"sense_inventories/elexis-wsd-{language}_sense-inventory.tsv",
    )


def elexis_senses(dictionary: Path) -> dict[tuple[str, str | None], list[Row]]:
    entries: dict[tuple[str, str | None], list[Row]] = defaultdict(list)
    for row in read_table(dictionary).rows:
        entries[row["lemma"], row["upos"]].append(row)
    return entries


def elexis_uses(folder: Path, language: str, part: str) -> Iterator[Use]:
    """Those whose lemma has several senses. An id is the number of its line."""
    corpus, dictionary = elexis_files(folder, language)
    entries = elexis_senses(dictionary)
    for sentence in read_sentences(corpus):
        if int(sentence.name.partition(".")[0]) % 5 == ELEXIS_PARTS[part]:
            yield from (
                use for use in sentence.uses if len(entries.get((use.lemma, use.pos), [])) > 1
            )


def elexis_labels(folder: Path, language: str) -> dict[str, str]:
    lines = enumerate(read_lines(elexis_files(folder, language)[0]), 1)
    return {str(n): found[1] for n, line in lines if (found := re.search(r"WSD=([^|\r\n]+)", line))}


def axolotl_rows(path: Path, period: str) -> dict[str, list[Row]]:
    """By word. The task gives the old period's senses, and asks for those of the new uses."""
    words: dict[str, list[Row]] = defaultdict(list)
    for row in read_table(path).rows:
        if cell(row, "period") == period:
            words[row["word"]].append(row)
    return words
