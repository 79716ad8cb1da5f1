"""The sense head's vector of the target."""

from polysem.induction.source import Floats, Source


def vectors(source: Source) -> Floats:
    return source.senses
