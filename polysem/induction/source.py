"""What the files in `parts/` may ask about one word's contexts."""

import pkgutil
from collections.abc import Sequence
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, Protocol

import numpy as np
from numpy.typing import NDArray

from polysem.core.use import Use

if TYPE_CHECKING:  # it imports gensim, which only Russian needs
    from polysem.papers.centerword.weights import WeightParams

Floats = NDArray[np.float32]


class Source(Protocol):
    """The pipeline reads these from files, and `polysem induce` computes them, when asked."""

    @property
    def params(self) -> "WeightParams": ...
    @property
    def uses(self) -> Sequence[Use]: ...
    @property
    def decoder(self) -> Floats: ...  # the CENTERWORD model's
    @property
    def states(self) -> Floats: ...  # the multilingual encoder's, standardised
    @property
    def senses(self) -> Floats: ...  # the sense head's, of unit length
    @property
    def topics(self) -> Floats: ...  # the definitions' encoder's


def part_names() -> list[str]:
    return [
        module.name for module in pkgutil.iter_modules([str(Path(__file__).with_name("parts"))])
    ]


def compute_parts(names: Sequence[str], source: Source) -> dict[str, Floats]:
    modules = {name: import_module(f"polysem.induction.parts.{name}") for name in names}
    return {name: np.ascontiguousarray(m.vectors(source)) for name, m in modules.items()}
