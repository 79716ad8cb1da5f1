"""The paper's baseline: word matching on BERT's states, without capsules."""

from pathlib import Path

from polysem.papers.dece2s.model import WordMatcher
from polysem.papers.dece2s.training import MatchingParams
from polysem.senses.head import save_head
from polysem.senses.training import train_head
from polysem.senses.wsd_files import WsdFiles
from stages._main import run_shared


def main() -> None:
    params, files = MatchingParams.load(), WsdFiles()
    head = train_head("bert_wordmatch", lambda w: WordMatcher(w, params.size()), params, files)
    save_head(Path("models/wsd/bert_wordmatch"), head, files.encoder())


if __name__ == "__main__":
    run_shared(main)
