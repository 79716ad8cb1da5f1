"""Python's garbage collector, set for a program that imports torch."""

import atexit
import gc


def collect_seldom() -> None:
    """The imports make a million objects that live on. Python would look through them again and
    again, and once more as it exits. A library must not decide this for its caller.
    """
    gc.set_threshold(100_000)
    atexit.register(gc.freeze)
