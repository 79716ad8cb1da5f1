"""The trained sense space, and where it and each encoder's head are stored."""

from pathlib import Path
from typing import NamedTuple, Self

from polysem.core.vectors import Vectors
from polysem.fitting.space.sets import DEFINITIONS
from polysem.heads.projection import Projection
from polysem.model.definitions import Definitions, save_table
from polysem.model.head import Head

TEACHER_HEAD, DEFINITION_HEAD = (Path("models/sense_space", n) for n in ("teacher", "definitions"))


def encoder_models(encoder: str) -> Path:
    """It holds `head`."""
    return Path("models/encoders", encoder)


class TrainedSpace(NamedTuple):
    teacher: Projection
    definitions: Projection
    table: Vectors  # for each of `WordNet.synsets`

    def save(self) -> None:
        self.teacher.save(TEACHER_HEAD)
        self.definitions.save(DEFINITION_HEAD)
        save_table(
            DEFINITION_HEAD, (use.text for use in DEFINITIONS.uses("definitions")), self.table
        )

    @classmethod
    def load(cls) -> Self:
        """As it is shipped: in fp16, and with the table in bytes."""
        table = Definitions(Head(DEFINITION_HEAD)).vectors(DEFINITIONS.uses("definitions"))
        return cls(Projection.load(TEACHER_HEAD), Projection.load(DEFINITION_HEAD), table)
