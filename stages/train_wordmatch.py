"""The paper's baseline: word matching on BERT's states, without capsules."""

from polysem.disambiguation.training import MatchingParams
from polysem.heads.matching import WordMatcher
from stages._main import run
from stages._train_head import train_head


def main() -> None:
    params = MatchingParams.load()
    train_head("bert_wordmatch", lambda width: WordMatcher(width, params.size()), params)


if __name__ == "__main__":
    run(main)
