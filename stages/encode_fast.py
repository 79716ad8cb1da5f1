"""The small encoder's states for the English sets."""

from pathlib import Path

from polysem.encoder.model import FastEncoderParams
from polysem.encoder.store import encode_sets
from stages._main import run_shared


def main() -> None:
    names = ["glosses", "semcor", "all_words", "wic"]
    encode_sets(FastEncoderParams.load(), Path("data/english"), names, Path("data/fast_states"))


if __name__ == "__main__":
    run_shared(main)
