"""The gloss head on SemCor alone. Its vectors also serve `polysem compare`."""

from pathlib import Path

from polysem.disambiguation.training import GlossHeadParams
from polysem.encoder.states import States
from polysem.heads.projection import Projection
from polysem.heads.stored import save_head
from stages._launch import run_shared
from stages._train_head import train_head
from stages._wsd_files import WsdFiles


def main() -> None:
    params, files = GlossHeadParams.load(), WsdFiles()
    files.semcor_states = States.targets_of(files.semcor_states)
    head = train_head("gloss_head", params.head, params, files)
    save_head(Path("models/wsd/gloss_head"), head, files.summary("semcor")["encoder"])
    Projection.load(Path("models/wsd/gloss_head")).save(Path("models/compare"))


if __name__ == "__main__":
    run_shared(main)
