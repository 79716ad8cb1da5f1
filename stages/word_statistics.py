"""Document frequencies of the corpus's words."""

from pathlib import Path

from polysem.core.keys import content_key, source_of
from polysem.core.passes import unfinished
from polysem.io.corpus import CorpusParams
from polysem.papers.centerword.statistics import StatisticsParams, count_books
from polysem.text.word_index import WordIndex
from stages._main import run


def main() -> None:
    corpus, params = CorpusParams.load(), StatisticsParams.load()
    key = content_key(corpus.content(), params, source_of(count_books, CorpusParams, WordIndex))
    with unfinished(f"{key}.safetensors") as state:
        count_books(corpus.books(), params, state).save(Path("models/word_statistics.parquet"))


if __name__ == "__main__":
    run(main)
