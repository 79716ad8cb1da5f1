"""For each RUSSE word, the word vectors and weights that every method sums, and the parts."""

from pathlib import Path

from polysem.papers.centerword.statistics import WordStatistics
from polysem.papers.centerword.weights import Weigher, WeightParams, content_words, save_bags
from polysem.papers.centerword.word_vectors import load_word_vectors
from polysem.tuning.bags import attention_tables, make_bags
from stages._main import run


def main() -> None:
    vectors = load_word_vectors(Path("models/word_vectors"))
    tables = attention_tables()
    contexts = (tokens for table in tables.values() for tokens in table["tokens"])
    background = WordStatistics.count(content_words(tokens, vectors) for tokens in contexts)
    background.save(Path("models/context_statistics.parquet"))

    corpus = WordStatistics.load(Path("models/word_statistics.parquet"))
    weigher = Weigher(vectors, corpus, background, WeightParams.load())
    for name, bags in make_bags(weigher, tables, Path("data/sense_vectors")):
        save_bags(Path(f"data/vectors/{name}.safetensors"), bags)


if __name__ == "__main__":
    run(main)
