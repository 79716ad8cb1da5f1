"""The frozen encoder's states for one set of uses."""

from pathlib import Path

from polysem.encoder.model import EncoderParams
from polysem.encoder.store import encode_sets
from stages._main import run_shared


def main(name: str) -> None:
    encode_sets(EncoderParams.load(), Path("data/english"), [name], Path("data/states"))


if __name__ == "__main__":
    run_shared(main)
