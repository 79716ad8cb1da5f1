"""The states of the fast model's two encoders."""

from pathlib import Path

from polysem.datasets.sense_sets import ENGLISH_SETS, MULTILINGUAL_SETS
from polysem.encoder.model import FastEncoderParams, FastSenseEncoderParams
from polysem.encoder.store import encode_sets
from stages._main import run_shared


def main() -> None:
    english, names = FastEncoderParams.load(), ["semcor", "examples", "wic"]
    encode_sets(english, Path("data/english"), names, Path("data/fast_states"))
    uses, states = Path("data/sense_sets"), Path("data/fast_sense_states")
    encode_sets(FastSenseEncoderParams.load(), uses, MULTILINGUAL_SETS, states, False)
    encode_sets(english, uses, ENGLISH_SETS, states)


if __name__ == "__main__":
    run_shared(main)
