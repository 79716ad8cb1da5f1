"""CoarseWSD: sentences of Wikipedia, labelled by their links with senses that differ plainly."""

from collections.abc import Iterator
from pathlib import Path

from polysem.core.use import Use
from polysem.io.plain import read_lines

FILES = {"dev": "train", "test": "test"}  # nothing is trained on it


def read_coarsewsd(folder: Path, part: str) -> Iterator[tuple[Use, str]]:
    """Each use with the number of its class. The text stays lower-cased and tokenised."""
    for path in sorted(folder.glob(f"*/{FILES[part]}.data.txt")):
        word, labels = path.parent.name, read_lines(path.with_name(f"{FILES[part]}.gold.txt"))
        for number, (line, label) in enumerate(zip(read_lines(path), labels, strict=True)):
            place, text = line.rstrip().split("\t")
            tokens = text.split(" ")
            start = sum(len(token) + 1 for token in tokens[: int(place)])
            end = start + len(tokens[int(place)])
            yield Use(text, start, end, word, "n", f"{word}.{number}", "en"), label.strip()
