"""Labelled uses beside SemCor's, and the texts that the definitions' encoder reads."""

from pathlib import Path

from polysem.datasets.keys import write_keys
from polysem.datasets.tagged_glosses import read_tagged_glosses
from polysem.datasets.uses import read_uses, write_uses
from polysem.dictionaries.uses import example_uses, unseen_in
from polysem.dictionaries.wordnet import WordNet
from polysem.fitting.space.params import SetParams
from polysem.fitting.space.sets import DEFINITIONS, write_sets
from polysem.fitting.space.uses import ENGLISH_SETS, SENSE_SETS, russe_sets
from polysem.fitting.suite import masc_uses, suite_definitions, suite_windows
from stages._main import run


def main() -> None:
    wordnet = WordNet(Path("data/raw/wordnet"))
    semcor, wic = (read_uses(ENGLISH_SETS / f"{name}.parquet") for name in ("semcor", "wic"))
    examples = dict(example_uses(semcor, wordnet))
    tagged = read_tagged_glosses(Path("data/raw/wngt"), wordnet.keys)
    labelled = {
        "examples": {use: examples[use] for use in unseen_in(examples, wic)},
        "glossed": {
            use: keys for use, keys in tagged if len(wordnet.senses(use.lemma, use.pos)) > 1
        },
        "masc": dict(masc_uses(wordnet, "train")),
    }
    for name, uses in labelled.items():
        write_uses(SENSE_SETS / f"{name}.parquet", list(uses))
        write_keys(SENSE_SETS / f"{name}.key", {use.id: keys for use, keys in uses.items()})

    texts = {"definitions": list(map(wordnet.gloss_use, wordnet.synsets))}
    texts |= {"suite_definitions": suite_definitions(), **suite_windows(is_multilingual=True)}
    write_sets(DEFINITIONS.folder, texts | russe_sets(SetParams.load()))


if __name__ == "__main__":
    run(main)
