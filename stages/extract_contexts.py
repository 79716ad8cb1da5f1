"""CENTERWORD contexts of the RUSSE words, from the corpus."""

from pathlib import Path

from polysem.core.keys import content_key, source_of
from polysem.core.passes import unfinished
from polysem.datasets.uses import read_uses
from polysem.io.corpus import CorpusParams
from polysem.papers.centerword.contexts import ContextParams, HitFinder
from polysem.papers.centerword.extraction import extract_contexts
from polysem.text.word_index import WordIndex
from stages._main import run

RUSSE = Path("data/russe")


def main() -> None:
    corpus, params = CorpusParams.load(), ContextParams.load()
    evaluation = [use for path in RUSSE.glob("*.parquet") for use in read_uses(path)]
    code = source_of(HitFinder, CorpusParams, WordIndex)
    key = content_key(corpus.content(), params, sorted(RUSSE.glob("*.parquet")), code)
    with unfinished(f"{key}.sqlite") as state:
        finder = HitFinder(evaluation, params)
        extract_contexts(corpus.books(), finder, Path("data/contexts.parquet"), state)


if __name__ == "__main__":
    run(main)
