"""Word senses, reproducibly. The names in `__all__` are the public API; all else may change."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from polysem.core.comparison import Comparison
from polysem.core.errors import PolysemError, PolysemWarning
from polysem.core.use import Use

if TYPE_CHECKING:
    from polysem.disambiguation.disambiguator import Disambiguator
    from polysem.disambiguation.results import Alternative, Result
    from polysem.induction.inducer import Cluster, Inducer
    from polysem.senses.sense_space import Embedding, SenseSpace

__all__ = [
    "Alternative",
    "Cluster",
    "Comparison",
    "Disambiguator",
    "Embedding",
    "Inducer",
    "PolysemError",
    "PolysemWarning",
    "Result",
    "SenseSpace",
    "Use",
]

# These import torch, which takes seconds.
_LAZY = {
    "Disambiguator": "disambiguation.disambiguator",
    **dict.fromkeys(["Alternative", "Result"], "disambiguation.results"),
    **dict.fromkeys(["Cluster", "Inducer"], "induction.inducer"),
    **dict.fromkeys(["Embedding", "SenseSpace"], "senses.sense_space"),
}


def __getattr__(name: str) -> Any:
    if name not in _LAZY:
        raise AttributeError(f"module 'polysem' has no attribute {name!r}")
    return getattr(import_module(f"polysem.{_LAZY[name]}"), name)
