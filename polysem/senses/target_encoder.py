"""From uses to sense vectors, through an encoder that is loaded when first needed."""

import warnings
from collections.abc import Iterator, Sequence
from dataclasses import fields, replace
from functools import cached_property
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from polysem.core.errors import PolysemError, PolysemWarning
from polysem.core.kept import keep, recall
from polysem.core.keys import content_key, source_of
from polysem.core.locations import cache_dir
from polysem.core.progress import progress
from polysem.core.use import Use
from polysem.encoder.hardware import HardwareParams
from polysem.encoder.int8 import has_int8
from polysem.encoder.model import Encoder, EncoderParams
from polysem.encoder.states import States
from polysem.encoder.store import WORD_BATCH, word_batches
from polysem.senses.projection import Projection
from polysem.text.window import window

HARDWARE = HardwareParams(device="auto", matmul="auto")


class TargetEncoder:
    def __init__(self, head: Path, side: int) -> None:
        self.projection, self._side = Projection.load(head), side
        self._params = EncoderParams(**self.projection.config["encoder"])
        self._known: dict[str, States] = {}

    @cached_property
    def _encoder(self) -> Encoder:
        return Encoder(self._params, HARDWARE)

    def remember(self, windows: Sequence[Use], states: States) -> None:
        """Spare encoding these again. `states` were stored `by_word`, in the head's layers."""
        done = 0
        for batch in word_batches(windows):
            targets = states.targets[done : (done := done + len(batch))]
            self._known[_key(batch)] = States.targets_of(replace(states, targets=targets))

    def states(self, uses: Sequence[Use], is_kept: bool = True) -> Iterator[States]:
        """With `is_kept`, each batch goes into the cache, so it is never encoded again."""
        for start in progress("encode", range(0, len(uses), WORD_BATCH), unit="batch", leave=False):
            batch = [window(use, self._side) for use in uses[start : start + WORD_BATCH]]
            yield self._known.get(_key(batch)) or (self._kept if is_kept else self._encoded)(batch)

    def senses(self, uses: Sequence[Use], is_kept: bool = True) -> NDArray[np.float32]:
        return np.vstack([self.projection.vectors(states) for states in self.states(uses, is_kept)])

    def _encoded(self, batch: Sequence[Use]) -> States:
        return States.targets_of(self._encoder.encode(batch))

    def _kept(self, batch: Sequence[Use]) -> States:
        path = cache_dir() / "contexts" / f"{content_key(self._setting, _key(batch))}.safetensors"
        if found := recall(path):
            return States(**found[0])
        states = self._encoded(batch)
        try:
            keep(path, {field.name: getattr(states, field.name) for field in fields(states)})
        except (OSError, PolysemError) as error:
            message = f"the encoded contexts are not kept: {path.parent} cannot be written"
            warnings.warn(f"{message} ({type(error).__name__})", PolysemWarning, stacklevel=2)
        return states

    @cached_property
    def _setting(self) -> str:
        """All that shapes the states, without loading the encoder. A folder has no commit."""
        source = self._params.pretrained()
        is_int8 = has_int8(HARDWARE.torch_device())
        return content_key(
            self._params, source.commit or source.files(), is_int8, source_of(Encoder)
        )


def _key(batch: Sequence[Use]) -> str:
    return content_key([(use.text, use.start, use.end) for use in batch])
