"""The CENTERWORD decoder's output at the step that guesses the word."""

from polysem.induction.source import Floats, Source


def vectors(source: Source) -> Floats:
    return source.decoder
