"""The large multilingual encoder's uses and states."""

import shutil
from pathlib import Path

from polysem.core.processes import gather, is_first
from polysem.datasets.ntrex import parallel_uses
from polysem.datasets.sense_sets import MULTILINGUAL_SETS, write_sense_sets
from polysem.datasets.uses import write_uses
from polysem.encoder.store import encode_sets
from polysem.project.study_params import LargeEncoderParams, LargeSetParams
from stages._main import run_shared


def main() -> None:
    params, uses = LargeSetParams.load(), Path("data/studies/large_sets")
    if is_first():
        write_sense_sets(params, uses)
        shutil.copyfile("data/sense_sets/examples.parquet", uses / "examples.parquet")
        words = parallel_uses(Path("data/raw/ntrex"), params.parallel_lines)
        write_uses(uses / "parallel.parquet", list(words))
    gather(None)  # wait for the files
    states = Path("data/studies/large_states")
    encode_sets(LargeEncoderParams.load(), uses, [*MULTILINGUAL_SETS, "test"], states, False)


if __name__ == "__main__":
    run_shared(main)
