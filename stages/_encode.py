"""What the stages that encode have in common."""

from collections.abc import Iterable
from pathlib import Path

from polysem.encoder.hardware import HardwareParams
from polysem.encoder.model import Encoder, EncoderParams
from polysem.encoder.store import store_states
from polysem.formats.uses import read_uses
from polysem.revision import RevisionParams


def encode_sets(params: EncoderParams, uses: Path, names: Iterable[str], states: Path) -> None:
    revision, encoder = RevisionParams.load().encode, Encoder(params, HardwareParams.load())
    for name in names:
        store_states(read_uses(uses / f"{name}.parquet"), encoder, revision, states / name)
