"""The taggers' labelled words: SemCor's, and the treebanks' train and dev parts."""

from pathlib import Path

from polysem.datasets.keys import read_keys
from polysem.datasets.semcor import read_word_classes
from polysem.datasets.treebanks import treebanks
from polysem.dictionaries.wordnet import WordNet
from polysem.fitting.tagging.words import TreebankParams, WordSet, semcor_words, treebank_words
from polysem.text.languages import ENGLISH
from polysem.text.morphologies import morphology
from stages._main import run


def main() -> None:
    dev = {name.rpartition(".")[0] for name in read_keys(Path("data/split/dev.key"))}
    sentences, wordnet = (
        read_word_classes(Path("data/raw/semcor")),
        WordNet(Path("data/raw/wordnet")),
    )
    WordSet.of(semcor_words(sentences, dev, wordnet)).save("semcor")
    held_out = TreebankParams.load().held_out
    for name, is_english in {"english": True, "treebanks": False}.items():
        files = [
            (c, f) for _, c, f in treebanks() if (c == ENGLISH) == is_english and c not in held_out
        ]
        WordSet.of(word for c, file in files for word in treebank_words(file, morphology(c))).save(
            name
        )


if __name__ == "__main__":
    run(main)
