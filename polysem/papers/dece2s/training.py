"""Word matching over a frozen encoder is trained as any sense head is."""

from polysem.senses.training import HeadParams


class MatchingParams(HeadParams):
    section = "matching"
