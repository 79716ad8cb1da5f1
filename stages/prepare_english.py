"""SemCor, the all-words test sets, their glosses and WiC as tables of uses."""

from itertools import groupby
from pathlib import Path

from polysem.core.use import Use
from polysem.datasets.english import EnglishParams, first_sentences, source_set
from polysem.datasets.framework import read_framework
from polysem.datasets.keys import write_keys
from polysem.datasets.semcor import read_semcor
from polysem.datasets.uses import write_uses
from polysem.datasets.wic import read_pairs
from polysem.dictionaries.uses import gloss_uses
from polysem.dictionaries.wordnet import WordNet
from stages._main import run

RAW, OUT = Path("data/raw"), Path("data/english")


def main() -> None:
    params, wordnet = EnglishParams.load(), WordNet(RAW / "wordnet")

    tagged = dict(read_semcor(RAW / "semcor", wordnet.keys))
    semcor = first_sentences(tagged, params.semcor_sentences)
    write_uses(OUT / "semcor.parquet", semcor)
    write_keys(OUT / "semcor.key", {use.id: tagged[use] for use in semcor})

    sets = groupby(read_framework(RAW / "wsd_eval/ALL/ALL.data.xml"), lambda u: source_set(u.id))
    test = [use for _, uses in sets for use in first_sentences(uses, params.test_sentences)]
    write_uses(OUT / "all_words.parquet", test)
    write_uses(OUT / "glosses.parquet", gloss_uses(semcor + test, wordnet))

    wic = [
        Use(use.text, use.start, use.end, use.lemma, use.pos, f"{part}.{number}.{side}")
        for part in ("train", "dev", "test")
        for number, pair in enumerate(
            read_pairs(RAW / f"wic/{part}/{part}.data.txt")[: params.wic_pairs]
        )
        for side, use in enumerate(pair)
    ]
    write_uses(OUT / "wic.parquet", wic)


if __name__ == "__main__":
    run(main)
