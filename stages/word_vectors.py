"""Static word vectors: Navec, a word2vec file, or word2vec trained on a corpus."""

from pathlib import Path

from polysem.papers.centerword.word_vectors import (
    WordVectorParams,
    build_word_vectors,
    save_word_vectors,
)
from stages._main import run


def main() -> None:
    save_word_vectors(Path("models/word_vectors"), build_word_vectors(WordVectorParams.load()))


if __name__ == "__main__":
    run(main)
