"""The costly stages depend on a revision number in place of their code."""

from pydantic import PositiveInt

from polysem.params import Section


class RevisionParams(Section):
    section = "revision"
    encode: PositiveInt
    train_lm: PositiveInt
