"""The gloss head on SemCor and WordNet's examples. It is never scored on WiC."""

from pathlib import Path

from polysem.senses.head import save_head
from polysem.senses.training import GlossHeadParams, train_head
from polysem.senses.wsd_files import WsdFiles
from stages._main import run_shared


def main() -> None:
    params, files = GlossHeadParams.load(), WsdFiles()
    files.add_examples()
    head = train_head("gloss_examples", params.head, params, files)
    save_head(Path("models/wsd/gloss_examples"), head, files.encoder())


if __name__ == "__main__":
    run_shared(main)
