"""The files that the stages on WiC share. Test labels are not among them."""

from collections.abc import Iterable
from functools import cached_property
from pathlib import Path

import numpy as np

from polysem.datasets.uses import read_uses
from polysem.datasets.wic import Pair, read_labels, write_labels


class WicFiles:
    def __init__(self) -> None:
        self._uses = read_uses(Path("data/english/wic.parquet"))
        self.parts = np.array([use.id.partition(".")[0] for use in self._uses[::2]])

    @cached_property
    def labels(self) -> dict[str, list[bool]]:
        return {
            part: read_labels(Path(f"data/raw/wic/{part}/{part}.gold.txt"))[: len(self.pairs(part))]
            for part in ("train", "dev")
        }

    def pairs(self, part: str) -> list[Pair]:
        rows = np.flatnonzero(self.parts == part)
        return [(self._uses[2 * n], self._uses[2 * n + 1]) for n in rows]


def write_verdicts(
    system: str, dev: Iterable[bool], test: Iterable[bool], pipeline: str = "."
) -> None:
    write_labels(Path(pipeline, f"data/dev/wic/{system}.dev.txt"), dev)
    write_labels(Path(pipeline, f"data/predictions/wic/{system}.test.txt"), test)
