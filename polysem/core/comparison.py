"""The verdict on two uses of a word."""

from dataclasses import dataclass, field
from typing import Self

Languages = tuple[str | None, str | None]


@dataclass(frozen=True)
class Comparison:
    same: bool
    probability: float  # that the sense is the same
    model: str
    languages: Languages = field(default=(None, None), compare=False)

    @classmethod
    def of(cls, probability: float, model: str, languages: Languages = (None, None)) -> Self:
        return cls(probability > 0.5, round(probability, 4), model, languages)
