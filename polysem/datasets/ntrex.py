"""NTREX: news sentences, translated line by line. Each file's name ends in its language."""

from collections.abc import Iterator
from pathlib import Path

from polysem.core.use import Use
from polysem.io.plain import read_text
from polysem.text.languages import ENGLISH, code_of
from polysem.text.morphologies import morphology
from polysem.text.morphology import SHORTEST_CONTENT


def read_translations(folder: Path) -> dict[str, list[str]]:
    files = sorted(folder.glob("*.txt"))
    return {code_of(f.stem.rpartition(".")[2]): read_text(f).strip().split("\n") for f in files}


def parallel_uses(folder: Path, lines: int | None) -> Iterator[Use]:
    """The words of all English lines, and of so many in each other language. An id is `LINE.WORD`.

    A language's lines are spread over all the documents, and the next language takes others.
    """
    for turn, (code, texts) in enumerate(read_translations(folder).items()):
        step = 1 if code == ENGLISH or not lines else -(-len(texts) // lines)
        forms = morphology(code)
        shortest = SHORTEST_CONTENT if forms.is_spaced else 2
        for number in range(turn % step, len(texts), step):
            text = texts[number].strip()
            spans = (s for s in forms.tokens(text) if s[1] - s[0] >= shortest)
            for place, (start, end) in enumerate(s for s in spans if not text[s[0]].isdigit()):
                lemma = forms.lemma(text[start:end])
                yield Use(text, start, end, lemma, None, f"{number}.{place}", code)


def line_of(use: Use) -> int:
    return int(use.id.partition(".")[0])
