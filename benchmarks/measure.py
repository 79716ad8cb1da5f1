"""Timing a piece of work in a process of its own, so that its peak memory is its own too."""

import multiprocessing
import os
import re
import time
from collections.abc import Callable, Mapping
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from typing import NamedTuple

from polysem.core import cache

Work = Callable[[], object]
Setup = Callable[[], Work]  # what it does before it returns the work is not timed


class Cost(NamedTuple):
    seconds: float
    megabytes: float


def _time(setup: Setup) -> Cost:
    # A spawned process would spawn its own workers too, which a stage or a command does not.
    multiprocessing.set_start_method(None, force=True)
    work = setup()
    start = time.perf_counter()
    work()
    seconds = time.perf_counter() - start
    # Linux only. `getrusage` would count the parent's memory too.
    [peak] = re.findall(r"VmHWM:\s+(\d+)", Path("/proc/self/status").read_text())
    return Cost(seconds, int(peak) / 1024)


def measure(setups: Mapping[str, Setup]) -> dict[str, float]:
    """Print each one's cost, and return the seconds."""
    seconds = {}
    for name, setup in setups.items():
        with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
            cost = pool.submit(_time, setup).result()
        print(f"{name:<44}{cost.seconds:8.1f} s{cost.megabytes:8.0f} MB at the peak", flush=True)
        seconds[name] = cost.seconds
    return seconds


def fresh_cache(folder: Path) -> None:
    """Give this process a cache with the downloads and encoders, and nothing that was encoded."""
    folder.mkdir()
    for kind in ("data", "encoders"):
        (cache.root() / kind).mkdir(parents=True, exist_ok=True)
        (folder / kind).symlink_to(cache.root() / kind)
    os.environ["POLYSEM_CACHE"] = str(folder)


def show_ratio(name: str, ratio: float) -> None:
    print(f"{name:<44}{ratio:8.2f} x", flush=True)
