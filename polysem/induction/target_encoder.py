"""From uses to sense vectors, through an encoder that is loaded when first needed."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from pathlib import Path

import numpy as np

from polysem.encoder.hardware import HardwareParams
from polysem.encoder.model import Encoder, EncoderParams
from polysem.encoder.states import States
from polysem.heads.projection import Projection
from polysem.induction.source import Floats
from polysem.progress import progress
from polysem.text.window import window
from polysem.use import Use

BATCH = 256


class TargetEncoder:
    def __init__(self, head: Path, side: int) -> None:
        self.projection, self._side = Projection.load(head), side

    @cached_property
    def _encoder(self) -> Encoder:
        params = EncoderParams(**self.projection.config["encoder"])
        return Encoder(params, HardwareParams(device="auto", matmul="auto"))

    def states(self, uses: Sequence[Use]) -> Iterator[States]:
        for start in progress("encode", range(0, len(uses), BATCH), unit="batch", leave=False):
            batch = [window(use, self._side) for use in uses[start : start + BATCH]]
            yield States.targets_of(self._encoder.encode(batch))

    def senses(self, uses: Sequence[Use]) -> Floats:
        return np.vstack([self.projection.vectors(states) for states in self.states(uses)])
