"""A stored head with its encoder, which is loaded when first needed: from uses to sense vectors."""

import threading
from collections.abc import Sequence
from functools import cached_property
from pathlib import Path

import torch
from torch import Tensor

from polysem.core.cache import cached
from polysem.core.keys import content_key, source_of
from polysem.core.overlap import giving_way
from polysem.core.progress import progress, steps
from polysem.core.use import Use
from polysem.core.vectors import Vectors
from polysem.encoder.hardware import HardwareParams
from polysem.encoder.int8 import has_int8
from polysem.encoder.model import Encoder, EncoderParams
from polysem.encoder.states import States
from polysem.heads.projection import Projection
from polysem.model.model import weights_key

HARDWARE = HardwareParams(device="auto", matmul="auto")
BATCH_USES = 512
MOST_HELD = 16_384
_ONE_AT_A_TIME = threading.Lock()  # an encoder takes every core, and sets the number of threads


class Head:
    """Nothing is padded, so a use's vector does not depend on the others."""

    def __init__(self, folder: Path, kind: type[Projection] = Projection) -> None:
        self.folder, self.projection = folder, kind.load(folder)
        self.params = EncoderParams(**self.projection.config["encoder"])
        self._known: dict[tuple[str, int, int], Tensor] = {}
        self.remembers = False  # all that it encodes, as a stage may that meets its uses again
        self._held: dict[tuple[str, int, int], Tensor] = {}

    @cached_property
    def encoder(self) -> Encoder:
        return Encoder(self.params, HARDWARE)

    @cached_property
    def fingerprint(self) -> str:
        return weights_key(self.folder)

    def reads_like(self, other: "Head") -> bool:
        """Whether the two take the same inputs, so that one pass of the encoder serves both."""
        mine, theirs = ((head.params, head.projection.input_setting()) for head in (self, other))
        return mine == theirs

    def remember(self, uses: Sequence[Use], inputs: Tensor) -> None:
        """Spare encoding these again, and from now on any others."""
        self.remembers = True
        self._known.update(zip(map(_place, uses), inputs, strict=True))

    def inputs(self, uses: Sequence[Use], is_kept: bool = False) -> Tensor:
        """With `is_kept`, each batch goes into the cache, so it is never encoded again."""
        parts = []
        starts = range(0, len(uses), BATCH_USES)
        bar = progress("encode", starts, unit="batch", leave=False)
        for start in steps("encode", bar, len(starts)):
            batch = uses[start : start + BATCH_USES]
            if self.remembers:
                if fresh := [use for use in batch if _place(use) not in self._known]:
                    self.remember(fresh, self._encoded(fresh))
                parts.append(torch.stack([self._known[_place(use)] for use in batch]))
            else:
                parts.append((self._kept if is_kept else self._encoded)(batch))
        return torch.cat(parts)

    def vectors(self, uses: Sequence[Use], is_kept: bool = False) -> Vectors:
        return self.projection.project(self.inputs(uses, is_kept))

    def _encoded(self, batch: Sequence[Use]) -> Tensor:
        found = {place: self._held.get(place) for place in map(_place, batch)}
        fresh = (use for use in batch if found[_place(use)] is None)
        if ordered := sorted(fresh, key=lambda use: use.text):  # so that a text takes one pass
            inputs = self.projection.inputs(self.encode(ordered, padded=False))
            found |= zip(map(_place, ordered), inputs, strict=True)
        return torch.stack([row for use in batch if (row := found[_place(use)]) is not None])

    def held_inputs(self, uses: Sequence[Use]) -> Tensor:
        """For the tagger. The latest stay in memory, since their vectors are wanted next."""
        inputs = self.inputs(uses) if self.remembers else self._encoded(uses)
        kept = self._held if len(self._held) < MOST_HELD else {}
        self._held = kept | dict(zip(map(_place, uses), inputs.unbind(), strict=True))
        return inputs

    def encode(self, uses: Sequence[Use], padded: bool = True) -> States:
        with giving_way(), _ONE_AT_A_TIME:
            return self.encoder.encode(uses, padded)

    def _kept(self, batch: Sequence[Use]) -> Tensor:
        key = content_key(self.setting, list(map(_place, batch)))
        arrays = cached("contexts", key, lambda: {"inputs": self._encoded(batch).numpy()})
        return torch.tensor(arrays["inputs"])

    @cached_property
    def setting(self) -> str:
        """All that shapes the inputs, without loading the encoder. A folder has no commit."""
        source, is_int8 = self.params.pretrained(), has_int8(HARDWARE.encoder_device())
        weights = source.commit or source.files()
        code = source_of(Encoder, Projection, type(self.projection))
        return content_key(self.params, self.projection.input_setting(), weights, is_int8, code)


def _place(use: Use) -> tuple[str, int, int]:
    return use.text, int(use.start), int(use.end)
