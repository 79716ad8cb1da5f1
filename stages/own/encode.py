"""The frozen encoder's states for your set's instances and glosses."""

from pathlib import Path

from polysem.encoder.model import EncoderParams
from polysem.encoder.store import encode_sets
from stages._main import run_shared


def main(name: str) -> None:
    folder = Path("data/own/wsd", name)
    encode_sets(EncoderParams.load(), folder / "uses", ["instances", "glosses"], folder / "states")


if __name__ == "__main__":
    run_shared(main)
