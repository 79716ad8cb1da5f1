"""oneDNN's products. torch keeps their operators private, so any release may change them."""

import warnings
from functools import cache

import torch

from polysem.core.errors import PolysemWarning

TESTED_TORCH = "2.13", "2.14"


def is_tested_torch() -> bool:
    """If it is not, the first call says so."""
    return _is_tested(".".join(torch.__version__.split(".")[:2]))


@cache
def _is_tested(release: str) -> bool:
    if release not in TESTED_TORCH:
        message = (
            f"the fast products are tested with torch {' and '.join(TESTED_TORCH)}, so {release} "
            "multiplies in plain fp32, which is slower and may change scores slightly: install "
            f"torch=={TESTED_TORCH[-1]}.* to have them"
        )
        warnings.warn(message, PolysemWarning, stacklevel=1)
    return release in TESTED_TORCH
