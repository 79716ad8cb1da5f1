"""What the sense space's encoders read, beside the papers' sets."""

from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import groupby
from pathlib import Path

from polysem.core.use import Use
from polysem.datasets.keys import read_keys
from polysem.datasets.ntrex import parallel_uses
from polysem.datasets.russe import DATASETS, FILES
from polysem.datasets.russe_files import russe_uses
from polysem.datasets.uses import read_uses
from polysem.fitting.space.params import MultilingualSets, SetParams
from polysem.text.window import window

ENGLISH_SETS, SENSE_SETS = Path("data/english"), Path("data/sense_sets")
NTREX = Path("data/raw/ntrex")
MORE_SETS = "examples", "glossed", "masc"  # of labelled uses, beside SemCor

Sets = dict[str, list[Use]]


def richest_sentences(
    uses: Sequence[Use], gold: Mapping[str, list[str]], count: int | None, p: SetParams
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
    return [use for s in sorted(sentences, key=worth, reverse=True)[:count] for use in s]


def english_sets() -> Sets:
    """`originals` are the English lines of the translations."""
    sets = {n: read_uses(ENGLISH_SETS / f"{n}.parquet") for n in ("semcor", "all_words", "wic")}
    sets |= {n: read_uses(SENSE_SETS / f"{n}.parquet") for n in MORE_SETS}
    return sets | {"originals": [use for use in parallel_uses(NTREX, 1) if use.language == "en"]}


def multilingual_sets(sizes: MultilingualSets, params: SetParams) -> Sets:
    """All of SemCor dev is among them, so that every head is checked on the same uses."""
    gold, dev = read_keys(ENGLISH_SETS / "semcor.key"), semcor_dev()
    held_out = {use.id for use in dev}
    train = [use for use in read_uses(ENGLISH_SETS / "semcor.parquet") if use.id not in held_out]
    return {
        "semcor": richest_sentences(train, gold, sizes.semcor_sentences, params) + dev,
        "examples": read_uses(SENSE_SETS / "examples.parquet"),
        "parallel": list(parallel_uses(NTREX, sizes.parallel_lines)),
        **russe_sets(params),
    }


def semcor_dev() -> list[Use]:
    dev = read_keys(Path("data/split/dev.key"))
    return [use for use in read_uses(ENGLISH_SETS / "semcor.parquet") if use.id in dev]


def russe_sets(params: SetParams) -> Sets:
    """`train` and `test`: the windows that the commands read of all three sets' contexts."""
    return {
        part: [window(use, params.side) for name in DATASETS for use in russe_uses(name, part)]
        for part in FILES
    }
