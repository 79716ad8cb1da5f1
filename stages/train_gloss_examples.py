"""The gloss head on SemCor and WordNet's examples. It is never scored on WiC."""

from pathlib import Path

from polysem.disambiguation.training import GlossHeadParams
from polysem.heads.stored import save_head
from stages._launch import run_shared
from stages._train_head import train_head
from stages._wsd_files import WsdFiles


def main() -> None:
    params, files = GlossHeadParams.load(), WsdFiles()
    files.add_examples()
    head = train_head("gloss_examples", params.head, params, files)
    save_head(Path("models/wsd/gloss_examples"), head, files.summary("semcor")["encoder"])


if __name__ == "__main__":
    run_shared(main)
