"""Progress bars with the time left, on standard error."""

import sys
from collections.abc import Iterable
from typing import Any

from tqdm import tqdm

from polysem.core.processes import is_first


def progress(label: str, items: Iterable[Any] | None = None, **options: Any) -> "tqdm[Any]":
    """A bar that stays hidden for short work and is sparing when it goes to a log file."""
    interval = 0.2 if sys.stderr.isatty() else 15
    options["disable"] = not is_first()
    return tqdm(
        items, desc=label, delay=1, mininterval=interval, maxinterval=60, smoothing=0.05, **options
    )
