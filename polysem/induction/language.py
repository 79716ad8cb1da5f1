"""What induction needs of a language."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, ClassVar

from polysem.core.use import Use
from polysem.induction.clustering import Rule, Vectors, WardParams
from polysem.induction.source import Floats
from polysem.induction.thresholds import Thresholds
from polysem.senses.models import Model
from polysem.senses.target_encoder import TargetEncoder

Attention = list[tuple[list[str], Floats]]  # each context's tokens, and their weights


@dataclass
class Represented:
    method: str
    vectors: Vectors
    rule: Rule
    counts: list[int]
    ward: WardParams
    gated: Floats | None  # where the method may answer "one sense"
    attention: Attention | None = None


class Language(ABC):
    head: ClassVar[str]
    settings_file: ClassVar[str]

    def __init__(self, model: Model) -> None:
        self.model = model

    @cached_property
    def settings(self) -> dict[str, Any]:
        return self.model.settings(self.settings_file)

    @cached_property
    def thresholds(self) -> Thresholds:
        return Thresholds.read(self.settings)

    @cached_property
    def encoder(self) -> TargetEncoder:
        side = self.settings["side"]
        return TargetEncoder(self.model.path(self.head), side)

    @abstractmethod
    def other_language(self, text: str) -> str | None:
        """The code of the text's language, where that is clearly not this one."""

    @abstractmethod
    def spans(self, text: str, word: str) -> list[tuple[int, int]]:
        """Where the word stands in the text, in any form."""

    @abstractmethod
    def locate(self, text: str, word: str, hint: int | None) -> Use:
        """The form nearest to the offset `hint`; an empty span if there is none."""

    @abstractmethod
    def is_shared(self, use: Use) -> bool:
        """Whether the form more likely belongs to another word."""

    @abstractmethod
    def content_words(self, text: str) -> set[str]:
        """The text's possible collocates, in one spelling each."""

    @abstractmethod
    def represent(self, uses: Sequence[Use], method: str | None) -> Represented:
        """The vectors to cluster."""
