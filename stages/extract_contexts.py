"""CENTERWORD contexts of the RUSSE words, from the corpus."""

from pathlib import Path

from polysem.datasets.uses import read_uses
from polysem.io.corpus import CorpusParams, read_books
from polysem.papers.centerword.contexts import ContextParams, HitFinder
from polysem.papers.centerword.extraction import extract_contexts
from stages._main import run


def main() -> None:
    corpus, params = CorpusParams.load(), ContextParams.load()
    evaluation = [use for path in Path("data/russe").glob("*.parquet") for use in read_uses(path)]
    books = read_books(Path(corpus.path), corpus.fraction)
    extract_contexts(books, HitFinder(evaluation, params), Path("data/contexts.parquet"))


if __name__ == "__main__":
    run(main)
