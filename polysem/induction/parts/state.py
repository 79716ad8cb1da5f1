"""The multilingual encoder's own state of the target, which shows what the head adds."""

from polysem.induction.source import Floats, Source


def vectors(source: Source) -> Floats:
    return source.states
