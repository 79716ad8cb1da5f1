"""The states of all WordNet's definitions."""

from pathlib import Path

from polysem.encoder.model import DefinitionEncoderParams
from polysem.encoder.store import encode_sets
from stages._main import run_shared


def main() -> None:
    uses, states = Path("data/sense_sets"), Path("data/definition_states")
    encode_sets(DefinitionEncoderParams.load(), uses, ["definitions"], states)


if __name__ == "__main__":
    run_shared(main)
