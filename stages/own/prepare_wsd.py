"""Your set in the WSD framework's format, and its candidates' glosses, as tables of uses."""

from pathlib import Path

from polysem.core.errors import PolysemError
from polysem.datasets.own_sets import read_wsd_uses, warn_of
from polysem.datasets.uses import write_uses
from polysem.dictionaries.uses import gloss_uses
from polysem.dictionaries.wordnet import WordNet
from stages._main import run


def main(name: str, file: str) -> None:
    uses, wordnet = read_wsd_uses(Path(file)), WordNet(Path("data/raw/wordnet"))
    unknown = [use.lemma for use in uses if not wordnet.senses(use.lemma, use.pos)]
    warn_of(name, "lemmas that WordNet lacks in that part of speech", unknown)
    if not (glosses := gloss_uses(uses, wordnet)):
        raise PolysemError(
            f"{file} has nothing to disambiguate: no instance has two senses in WordNet. "
            "Each needs an English lemma, and a pos of NOUN, VERB, ADJ or ADV"
        )
    write_uses(Path(f"data/own/wsd/{name}/uses/instances.parquet"), uses)
    write_uses(Path(f"data/own/wsd/{name}/uses/glosses.parquet"), glosses)


if __name__ == "__main__":
    run(main)
