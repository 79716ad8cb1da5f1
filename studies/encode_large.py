"""The large multilingual encoder's uses and states."""

from pathlib import Path

from stages._encode import encode_sets
from stages._launch import run_shared
from stages._sense_sets import write_sense_sets
from studies._params import LargeEncoderParams, LargeSetParams


def main() -> None:
    uses, states = Path("data/studies/large_sets"), Path("data/studies/large_states")
    write_sense_sets(LargeSetParams.load(), uses)
    encode_sets(LargeEncoderParams.load(), uses, ["train", "semcor", "test"], states)


if __name__ == "__main__":
    run_shared(main)
