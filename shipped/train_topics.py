"""The space of topics, with WordNet's topics and the map from the definitions' encoder."""

from pathlib import Path

from polysem.dictionaries.wordnet import WordNet
from polysem.fitting.space.topics import TopicParams, train_topics
from stages._main import run


def main() -> None:
    train_topics(TopicParams.load(), WordNet(Path("data/raw/wordnet")))


if __name__ == "__main__":
    run(main)
