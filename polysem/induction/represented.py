"""A word's contexts, ready to be clustered."""

from dataclasses import dataclass

from polysem.induction.clustering import Rule, Vectors, WardParams
from polysem.induction.source import Floats

Attention = list[tuple[list[str], Floats]]  # each context's tokens, and their weights


@dataclass
class Represented:
    method: str
    vectors: Vectors
    rule: Rule
    counts: list[int]
    ward: WardParams
    senses: Floats | None  # the sense vectors, where the method may answer "one sense"
    gated: Floats | None = None  # those beside the context's words, for Russian
    attention: Attention | None = None
