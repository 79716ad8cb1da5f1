"""Document frequencies of the corpus's words."""

from pathlib import Path

from polysem.io.corpus import CorpusParams, read_books
from polysem.papers.centerword.statistics import StatisticsParams, WordStatistics, word_runs
from stages._main import run


def main() -> None:
    corpus, params = CorpusParams.load(), StatisticsParams.load()
    runs = word_runs(read_books(Path(corpus.path), corpus.fraction), params.document_words)
    statistics = WordStatistics.count(runs, params.min_documents)
    statistics.save(Path("models/word_statistics.parquet"))


if __name__ == "__main__":
    run(main)
