"""The params of `--model fast`: a gloss head on a small encoder."""

from polysem.disambiguation.training import GlossHeadParams
from polysem.encoder.model import EncoderParams


class FastEncoderParams(EncoderParams):
    section = "fast_encoder"


class FastHeadParams(GlossHeadParams):
    section = "fast_head"
