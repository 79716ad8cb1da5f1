"""What the context is about, by the definitions' encoder. It needs no language's word vectors."""

from polysem.induction.source import Floats, Source


def vectors(source: Source) -> Floats:
    return source.topics
