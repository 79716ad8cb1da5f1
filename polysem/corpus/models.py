"""A model that is loaded late, so that bad input is refused at once."""

from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Union

from polysem.text.languages import ENGLISH
from polysem.text.morphology import Morphology, morphology

if TYPE_CHECKING:
    from polysem.induction.engine import Engine
    from polysem.senses.matching import Matcher
    from polysem.senses.sense_space import SenseSpace

ModelName = Union[str, Path, "SenseSpace"]


class LateModel:
    def __init__(self, model: ModelName) -> None:
        self._model = model

    @cached_property
    def engine(self) -> "Engine":
        from polysem.induction import engine

        return engine.engine_of(self._model)

    @cached_property
    def matcher(self) -> "Matcher":
        from polysem.senses.matching import Matcher

        return Matcher(self.engine.space)

    def forms(self, language: str) -> Morphology:
        is_plain = language != ENGLISH and morphology(language).inflects
        return morphology(language) if is_plain else self.engine.space.morphology(language)
