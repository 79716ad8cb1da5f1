"""What the multilingual encoder reads: a part of SemCor, and windows of Russian contexts."""

from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import groupby
from pathlib import Path

from pydantic import NonNegativeInt, PositiveFloat, PositiveInt

from polysem.core.params import Section
from polysem.core.use import Use
from polysem.datasets.keys import read_keys
from polysem.datasets.russe import DATASETS, FILES
from polysem.datasets.russe_files import russe_uses
from polysem.datasets.uses import read_uses, write_uses
from polysem.text.window import window

# The sets in `data/sense_sets`, by the encoder that reads them. RUSSE's are `train` and `test`.
ENGLISH_SETS = ["glossed", "originals"]
MULTILINGUAL_SETS = ["semcor", "examples", "parallel", "train"]


class SenseSetParams(Section):
    section = "sense_sets"
    semcor_sentences: PositiveInt | None
    side: PositiveInt
    noun_weight: PositiveFloat = 2  # most targets are nouns
    overhead: NonNegativeInt = 20  # a sentence's special tokens, in characters
    parallel_lines: PositiveInt | None = 250  # of each translation


def richest_sentences(
    uses: Sequence[Use], gold: Mapping[str, list[str]], p: SenseSetParams
) -> list[Use]:
    """The sentences that teach most for their length: those dense in senses that are rare in
    SemCor, of words that have several there.
    """
    frequency = Counter(gold[use.id][0] for use in uses)
    tagged = {(use.lemma, use.pos, gold[use.id][0]) for use in uses}
    senses = Counter((lemma, pos) for lemma, pos, _ in tagged)

    def worth(sentence: list[Use]) -> float:
        total = sum(
            (p.noun_weight if use.pos == "n" else 1) * frequency[gold[use.id][0]] ** -0.5
            for use in sentence
            if senses[use.lemma, use.pos] > 1
        )
        return total / (len(sentence[0].text) + p.overhead)

    sentences = [list(group) for _, group in groupby(uses, key=lambda use: use.text)]
    return [
        use for s in sorted(sentences, key=worth, reverse=True)[: p.semcor_sentences] for use in s
    ]


def write_sense_sets(params: SenseSetParams, folder: Path) -> None:
    """All of SemCor dev is among them, so that every head is checked on the same uses."""
    semcor = read_uses(Path("data/english/semcor.parquet"))
    gold = read_keys(Path("data/english/semcor.key"))
    dev = read_keys(Path("data/split/dev.key"))
    richest = richest_sentences([use for use in semcor if use.id not in dev], gold, params)
    write_uses(folder / "semcor.parquet", richest + [use for use in semcor if use.id in dev])
    for part in FILES:
        uses = [window(use, params.side) for d in DATASETS for use in russe_uses(d, part)]
        write_uses(folder / f"{part}.parquet", uses)
