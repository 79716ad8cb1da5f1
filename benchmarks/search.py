"""Finding a word in the project's corpus, beside looking every word of every text up."""

from collections import Counter
from pathlib import Path

from benchmarks.measure import Work, measure, show_ratio
from polysem import Corpus
from polysem.io.collection import read_collection
from polysem.io.corpus import CorpusParams
from polysem.io.texts import Input
from polysem.text.forms import find_forms

FIRST, SECOND = "ключ", "замок"


def plain() -> Work:
    texts = read_collection(Input(Path(CorpusParams.load().path)))
    return lambda: print(Counter(FIRST for text in texts for _ in find_forms(text.text, FIRST)))


def first() -> Work:
    return lambda: print(Corpus(CorpusParams.load().path).counts([FIRST]))


def second() -> Work:
    corpus = Corpus(CorpusParams.load().path)
    corpus.counts([FIRST])
    return lambda: print(corpus.counts([SECOND]))


def main() -> None:
    seconds = measure({"word by word": plain, "the first word": first, "a second word": second})
    for name in ("the first word", "a second word"):
        show_ratio(f"{name} / word by word", seconds["word by word"] / seconds[name])


if __name__ == "__main__":
    main()
