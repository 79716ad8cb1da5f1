"""The paper's baseline: word matching on BERT's states, without capsules."""

from pathlib import Path

from polysem.papers.dece2s.files import WsdFiles
from polysem.papers.dece2s.model import WordMatcher
from polysem.papers.dece2s.stored import save_matcher
from polysem.papers.dece2s.training import MatchingParams, train_matcher
from stages._main import run_shared


def main() -> None:
    params, files = MatchingParams.load(), WsdFiles()
    model = train_matcher("bert_wordmatch", lambda w: WordMatcher(w, params.size()), params, files)
    save_matcher(Path("models/wsd/bert_wordmatch"), model, files.encoder())


if __name__ == "__main__":
    run_shared(main)
