"""For each RUSSE word, the word vectors and weights that every method sums."""

from pathlib import Path

from polysem.papers.centerword.files import attention_tables, make_bags, stored_weigher
from polysem.papers.centerword.statistics import WordStatistics
from polysem.papers.centerword.weights import content_words, save_bags
from polysem.papers.centerword.word_vectors import load_word_vectors
from stages._main import run


def main() -> None:
    vectors = load_word_vectors(Path("models/word_vectors"))
    tables = attention_tables()
    contexts = (tokens for table in tables.values() for tokens in table["tokens"])
    background = WordStatistics.count(content_words(tokens, vectors) for tokens in contexts)
    background.save(Path("models/context_statistics.parquet"))

    weigher = stored_weigher()
    for name, table in tables.items():
        save_bags(Path(f"data/vectors/{name}.safetensors"), make_bags(weigher, table))


if __name__ == "__main__":
    run(main)
