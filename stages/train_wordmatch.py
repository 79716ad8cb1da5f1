"""The paper's baseline: word matching on BERT's states, without capsules."""

from pathlib import Path

from polysem.disambiguation.training import MatchingParams
from polysem.heads.matching import WordMatcher
from polysem.heads.stored import save_head
from stages._launch import run_shared
from stages._train_head import train_head
from stages._wsd_files import WsdFiles


def main() -> None:
    params, files = MatchingParams.load(), WsdFiles()
    head = train_head("bert_wordmatch", lambda w: WordMatcher(w, params.size()), params, files)
    save_head(Path("models/wsd/bert_wordmatch"), head, files.summary("semcor")["encoder"])


if __name__ == "__main__":
    run_shared(main)
