"""From uses to sense vectors, through an encoder that is loaded when first needed."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from polysem.core.keys import content_key
from polysem.core.progress import progress
from polysem.core.use import Use
from polysem.encoder.hardware import HardwareParams
from polysem.encoder.model import Encoder, EncoderParams
from polysem.encoder.states import States
from polysem.encoder.store import WORD_BATCH, word_batches
from polysem.senses.projection import Projection
from polysem.text.window import window


class TargetEncoder:
    def __init__(self, head: Path, side: int) -> None:
        self.projection, self._side = Projection.load(head), side
        self._known: dict[str, States] = {}

    @cached_property
    def _encoder(self) -> Encoder:
        params = EncoderParams(**self.projection.config["encoder"])
        return Encoder(params, HardwareParams(device="auto", matmul="auto"))

    def remember(self, windows: Sequence[Use], states: States) -> None:
        """Spare encoding these again. `states` were stored `by_word`, in the head's layers."""
        done = 0
        for batch in word_batches(windows):
            targets = states.targets[done : (done := done + len(batch))]
            self._known[_key(batch)] = States.targets_of(replace(states, targets=targets))

    def states(self, uses: Sequence[Use]) -> Iterator[States]:
        for start in progress("encode", range(0, len(uses), WORD_BATCH), unit="batch", leave=False):
            batch = [window(use, self._side) for use in uses[start : start + WORD_BATCH]]
            yield self._known.get(_key(batch)) or States.targets_of(self._encoder.encode(batch))

    def senses(self, uses: Sequence[Use]) -> NDArray[np.float32]:
        return np.vstack([self.projection.vectors(states) for states in self.states(uses)])


def _key(batch: Sequence[Use]) -> str:
    return content_key([(use.text, use.start, use.end) for use in batch])
