"""Universal Dependencies. Of each file, half is for training, a tenth is dev, and the rest test."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from polysem.core.use import Use
from polysem.io.conllu import Parsed, read_sentences
from polysem.text.morphology import Morphology
from polysem.text.typography import Span

FOLDER = Path("data/raw/ud")
PARTS = {"train": (0, 0.5), "dev": (0.5, 0.6), "test": (0.6, 1)}
CONTENT = {"NOUN": "n", "VERB": "v", "ADJ": "a", "ADV": "r"}
UNRELIABLE_LEMMAS = ("ar", "ko", "pt")


def treebanks() -> Iterator[tuple[str, str, Path]]:
    """The name, the language and the file of each."""
    for file in sorted(FOLDER.glob("*.conllu")):
        yield (name := file.name.partition("-")[0]), name.partition("_")[0], file


def read_part(file: Path, part: str) -> list[Parsed]:
    sentences, language = list(read_sentences(file)), file.name.partition("_")[0]
    first, last = (round(share * len(sentences)) for share in PARTS[part])
    return [
        replace(sentence, uses=[replace(use, language=language) for use in sentence.uses])
        for sentence in sentences[first:last]
    ]


def headword(use: Use, forms: Morphology) -> str:
    """The lemma as a dictionary of the language lists it."""
    has_particle = forms.particles and use.pos == "VERB"
    lemma = forms.headwords(use.lemma)[-1] if has_particle else use.lemma.partition(" ")[0]
    *first, head = re.split(r"(?<=\w)[#_](?=\w)", lemma)
    if first:  # a compound's parts stand as lemmas, without what links them
        starts = (use.form.rfind(head[:n], 1) for n in range(len(head), 0, -1))
        start = next((start for start in starts if start > 0), 0)
        return (use.form[:start].lower() or "".join(first)) + head
    if forms.code == "tr":  # a verb stands as its stem, also where it is tagged as a participle
        vowels = [letter for letter in lemma if letter in "aeıioöuü"] or ["e"]
        verb = lemma + ("mak" if vowels[-1] in "aıou" else "mek")
        meant = {forms.lemma(use.form), *(forms.named(lemma) if lemma else ())}
        return verb if lemma and (use.pos == "VERB" or verb in meant) else lemma
    return lemma


def word_at(uses: Sequence[Use], span: Span) -> int | None:
    """The place of the word that a token stands for: with a clitic, its host. None if it holds
    several content words, or none.
    """
    met = [n for n, use in enumerate(uses) if use.start < span[1] and span[0] < use.end]
    content = [n for n in met if uses[n].pos in (*CONTENT, "PROPN")]
    return (content or met)[0] if met and len(content) < 2 else None
