"""The uses that only the sense space needs: definitions, translations, and windows of contexts."""

from pathlib import Path

from polysem.datasets.keys import write_keys
from polysem.datasets.ntrex import parallel_uses
from polysem.datasets.sense_sets import SenseSetParams, write_sense_sets
from polysem.datasets.tagged_glosses import read_tagged_glosses
from polysem.datasets.uses import read_uses, write_uses
from polysem.dictionaries.uses import unseen_in
from polysem.dictionaries.wordnet import WordNet
from polysem.text.languages import ENGLISH
from stages._main import run

RAW, OUT = Path("data/raw"), Path("data/sense_sets")


def main() -> None:
    params, wordnet = SenseSetParams.load(), WordNet(RAW / "wordnet")
    write_sense_sets(params, OUT)
    write_uses(OUT / "definitions.parquet", list(map(wordnet.gloss_use, wordnet.synsets)))

    examples, wic = (read_uses(Path(f"data/english/{n}.parquet")) for n in ("examples", "wic"))
    write_uses(OUT / "examples.parquet", unseen_in(examples, wic))
    tagged = read_tagged_glosses(RAW / "wngt", wordnet.keys)
    glossed = {use: keys for use, keys in tagged if len(wordnet.senses(use.lemma, use.pos)) > 1}
    write_uses(OUT / "glossed.parquet", list(glossed))
    write_keys(OUT / "glossed.key", {use.id: keys for use, keys in glossed.items()})

    words = list(parallel_uses(RAW / "ntrex", params.parallel_lines))
    write_uses(OUT / "parallel.parquet", words)
    write_uses(OUT / "originals.parquet", [use for use in words if use.language == ENGLISH])


if __name__ == "__main__":
    run(main)
