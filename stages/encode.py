"""The frozen encoder's states for one set of uses."""

from pathlib import Path

from polysem.encoder.hardware import HardwareParams
from polysem.encoder.model import Encoder, EncoderParams
from polysem.encoder.store import store_states
from polysem.formats.uses import read_uses
from polysem.revision import RevisionParams
from stages._main import run


def main(name: str) -> None:
    revision = RevisionParams.load().encode
    encoder = Encoder(EncoderParams.load(), HardwareParams.load())
    uses = read_uses(Path(f"data/english/{name}.parquet"))
    store_states(uses, encoder, revision, Path("data/states", name))


if __name__ == "__main__":
    run(main)
