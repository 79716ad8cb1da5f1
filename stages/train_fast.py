"""The gloss head on the small encoder, with its senses for SemCor dev."""

from pathlib import Path

from polysem.datasets.keys import write_keys
from polysem.encoder.states import States
from polysem.senses.head import save_head
from polysem.senses.training import FastHeadParams, train_head
from polysem.senses.wsd_files import FAST_STATES, WsdFiles
from stages._main import run_shared


def main() -> None:
    params, files = FastHeadParams.load(), WsdFiles(FAST_STATES)
    files.semcor_states = States.targets_of(files.semcor_states)
    head = train_head("fast", params.head, params, files)
    save_head(Path("models/fast/wsd/best"), head, files.encoder())
    as_stored = head.half().float()
    write_keys(Path("data/dev/wsd/fast.key"), files.semcor("dev").predict(as_stored, files.glosses))


if __name__ == "__main__":
    run_shared(main)
