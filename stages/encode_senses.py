"""The multilingual encoder's states for its English and Russian uses."""

from pathlib import Path

from polysem.datasets.russe import FILES
from polysem.encoder.model import SenseEncoderParams
from polysem.encoder.store import encode_sets
from stages._main import run_shared


def main() -> None:
    uses, states = Path("data/sense_sets"), Path("data/sense_states")
    encode_sets(SenseEncoderParams.load(), uses, ["semcor", *FILES], states, by_word=FILES)


if __name__ == "__main__":
    run_shared(main)
