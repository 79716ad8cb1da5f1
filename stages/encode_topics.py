"""RUSSE's contexts and SemCor dev, as the definitions' encoder reads them."""

from pathlib import Path

from polysem.core.keys import RevisionParams
from polysem.datasets.keys import read_keys
from polysem.datasets.uses import read_uses
from polysem.encoder.hardware import HardwareParams
from polysem.encoder.model import DefinitionEncoderParams, Encoder
from polysem.encoder.store import store_states
from stages._main import run_shared


def main() -> None:
    encoder = Encoder(DefinitionEncoderParams.load(), HardwareParams.load())
    revision, dev = RevisionParams.load().encode, read_keys(Path("data/split/dev.key"))
    for name in ("train", "test", "semcor"):
        uses = read_uses(Path(f"data/sense_sets/{name}.parquet"))
        own = [use for use in uses if name != "semcor" or use.id in dev]
        store_states(own, encoder, revision, Path("data/topic_states", name), padded=False)


if __name__ == "__main__":
    run_shared(main)
