"""The large multilingual encoder's uses and states."""

from pathlib import Path

from polysem.datasets.russe import FILES
from polysem.datasets.sense_sets import write_sense_sets
from polysem.encoder.store import encode_sets
from polysem.project.study_params import LargeEncoderParams, LargeSetParams
from stages._main import run_shared


def main() -> None:
    uses, states = Path("data/studies/large_sets"), Path("data/studies/large_states")
    write_sense_sets(LargeSetParams.load(), uses)
    encode_sets(LargeEncoderParams.load(), uses, ["semcor", *FILES], states, by_word=FILES)


if __name__ == "__main__":
    run_shared(main)
