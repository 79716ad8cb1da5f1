"""The default model's states for the sets that only the sense space needs."""

from pathlib import Path

from polysem.datasets.sense_sets import ENGLISH_SETS, MULTILINGUAL_SETS
from polysem.encoder.model import EncoderParams, SenseEncoderParams
from polysem.encoder.store import encode_sets
from stages._main import run_shared


def main() -> None:
    uses, states = Path("data/sense_sets"), Path("data/sense_states")
    encode_sets(SenseEncoderParams.load(), uses, [*MULTILINGUAL_SETS, "test"], states, False)
    encode_sets(EncoderParams.load(), uses, ENGLISH_SETS, states)


if __name__ == "__main__":
    run_shared(main)
