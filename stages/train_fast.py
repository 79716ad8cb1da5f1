"""The gloss head on the small encoder, with its senses for dev and the test sets."""

from pathlib import Path

from polysem.disambiguation.fast import FastHeadParams
from polysem.encoder.states import States
from polysem.heads.stored import load_head, save_head
from stages._launch import run_shared
from stages._train_head import train_head
from stages._wsd_files import FAST_STATES, WsdFiles


def main() -> None:
    params, files, folder = (
        FastHeadParams.load(),
        WsdFiles(FAST_STATES),
        Path("models/fast/wsd/best"),
    )
    files.semcor_states = States.targets_of(files.semcor_states)
    head = train_head("fast", params.head, params, files)
    save_head(folder, head, files.summary("semcor")["encoder"])
    files.write_answers_of("fast", load_head(folder))


if __name__ == "__main__":
    run_shared(main)
