"""The multilingual encoder's states for its English and Russian uses."""

from pathlib import Path

from polysem.encoder.model import EncoderParams
from stages._encode import encode_sets
from stages._launch import run_shared


class SenseEncoderParams(EncoderParams):
    section = "sense_encoder"


def main() -> None:
    names = ["train", "semcor", "test", "mcl_wic"]
    encode_sets(
        SenseEncoderParams.load(), Path("data/sense_sets"), names, Path("data/sense_states")
    )


if __name__ == "__main__":
    run_shared(main)
