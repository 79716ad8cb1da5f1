"""Finding a word in the project's corpus: the first time, again, and in a later run."""

import tempfile
from collections import Counter
from pathlib import Path

from benchmarks.measure import Work, fresh_cache, measure, show_ratio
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


def later() -> Work:
    """Another word, in a process of its own."""
    return lambda: print(Corpus(CorpusParams.load().path).counts([SECOND]))


def second() -> Work:
    corpus = Corpus(CorpusParams.load().path)
    corpus.counts([FIRST])
    return lambda: print(corpus.counts([SECOND]))


def main() -> None:
    setups = {"word by word": plain, "the first word": first, "a second word": second}
    with tempfile.TemporaryDirectory() as folder:
        fresh_cache(Path(folder, "cache"))
        seconds = measure(setups | {"a later run": later})
    show_ratio("a later run / the first word", seconds["the first word"] / seconds["a later run"])
    for name in ("the first word", "a second word"):
        show_ratio(f"{name} / word by word", seconds["word by word"] / seconds[name])


if __name__ == "__main__":
    main()
