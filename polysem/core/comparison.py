"""Two uses of a word, and the verdict on them."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Self

from polysem.core import arguments
from polysem.core.errors import PolysemError
from polysem.core.use import Use


@dataclass(frozen=True)
class Comparison:
    same: bool
    probability: float  # that the sense is the same
    model: str

    @classmethod
    def of(cls, probability: float, model: str) -> Self:
        return cls(probability > 0.5, round(probability, 4), model)


def located_pair(
    first: str, second: str, word: str, spans: Callable[[str, str], list[tuple[int, int]]]
) -> tuple[Use, Use]:
    """The word's first occurrence in each text. `spans` takes a text and the word."""
    word = arguments.word(word)

    def locate(name: str, text: str) -> Use:
        if not (found := spans(arguments.text(text, f"the {name} text"), word)):
            raise PolysemError(f"the word {word!r} is not in the {name} sentence")
        return Use(text, *found[0], word)

    return locate("first", first), locate("second", second)
