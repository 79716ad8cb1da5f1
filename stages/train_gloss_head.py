"""The gloss head on SemCor alone."""

from pathlib import Path

from polysem.encoder.states import States
from polysem.senses.head import save_head
from polysem.senses.training import GlossHeadParams, train_head
from polysem.senses.wsd_files import WsdFiles
from stages._main import run_shared


def main() -> None:
    params, files = GlossHeadParams.load(), WsdFiles()
    files.semcor_states = States.targets_of(files.semcor_states)
    head = train_head("gloss_head", params.head, params, files)
    save_head(Path("models/wsd/gloss_head"), head, files.encoder())


if __name__ == "__main__":
    run_shared(main)
