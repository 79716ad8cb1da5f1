"""Senses as a user has named them: labelled contexts, which outlive any one model."""

import json
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray
from pydantic import TypeAdapter, ValidationError

from polysem.core.errors import PolysemError
from polysem.core.files import write_json
from polysem.core.use import Use
from polysem.io.places import INVENTORY_KIND
from polysem.io.plain import read_text
from polysem.text.russian import is_word, tokenize

if TYPE_CHECKING:
    from polysem.induction.engine import Engine

FORMAT = 1
NO_SENSE = "none"
MOST_EXAMPLES = 300  # of a sense, that new uses are compared with


@dataclass(frozen=True)
class Example:
    sense: str
    context: str
    position: int | None  # the target's offset, where the table gave it


class Applied(NamedTuple):
    senses: list[str]
    vectors: NDArray[np.float32]


@dataclass
class Inventory:
    words: dict[str, list[Example]] = field(default_factory=dict)

    @classmethod
    def load(cls, path: Path) -> Self:
        try:
            stored = json.loads(read_text(path))
            if stored["kind"] == INVENTORY_KIND and stored["format"] != FORMAT:
                raise PolysemError(f"{path} has format {stored['format']}: upgrade polysem")
            return cls(TypeAdapter(dict[str, list[Example]]).validate_python(stored["words"]))
        except (ValueError, KeyError, TypeError, ValidationError):
            raise PolysemError(f"{path} is no inventory: `polysem inventory` saves one") from None

    def save(self, path: Path) -> None:
        words = {word: list(map(asdict, examples)) for word, examples in self.words.items()}
        write_json(path, {"format": FORMAT, "kind": INVENTORY_KIND, "words": words})

    def update(self, word: str, examples: Iterable[Example]) -> None:
        """A later label for the same context replaces the earlier. A name keeps one spelling."""
        merged: dict[tuple[str, ...], Example] = {}
        for example in [*self.words.get(word, []), *examples]:
            key = identity(example.context, example.position)
            merged.pop(key, None)  # so that it also follows a copy whose position is not given
            merged[key] = example
        spellings = {NO_SENSE: NO_SENSE}
        self.words[word] = [
            Example(spellings.setdefault(e.sense.casefold(), e.sense), e.context, e.position)
            for e in merged.values()
        ]

    def loss_by(self, other: "Inventory") -> str | None:
        """Which of these examples `other` lacks. It may label them otherwise."""
        for word, examples in self.words.items():
            kept = {identity(example.context, None) for example in other.words.get(word, [])}
            if lost := sum(identity(example.context, None) not in kept for example in examples):
                return f"{lost} of its examples of {word} (list it as an input to keep them)"
        return None

    def apply(self, word: str, uses: Sequence[Use], engine: "Engine") -> Applied:
        """A listed context gets its label. Any other gets the nearest sense, or `NO_SENSE`."""
        from polysem.induction.engine import main_language
        from polysem.induction.thresholds import nearest_senses

        language = main_language(uses)
        forms, thresholds = engine.space.morphology(language), engine.thresholds(language)
        listed = [(forms.locate(e.context, word, e.position), e.sense) for e in self.words[word]]
        labels = {identity(use.text, use.start): sense for use, sense in listed}
        by_sense = defaultdict(list)
        for use, sense in listed:
            if use.form:
                by_sense[sense].append(use)
        chosen = [
            (u, s) for s, own in by_sense.items() for u in own[:: -(-len(own) // MOST_EXAMPLES)]
        ]
        distinct = list(dict.fromkeys([*uses, *(use for use, _ in chosen)]))
        vector = dict(zip(distinct, engine.space.vectors(distinct, is_kept=True), strict=True))
        vectors, guesses = np.stack([vector[use] for use in uses]), [NO_SENSE] * len(uses)
        if chosen:
            known = np.stack([vector[use] for use, _ in chosen]), np.array([s for _, s in chosen])
            nearest = nearest_senses(vectors, known, thresholds.neighbours)
            guesses = [
                str(sense) if use.form and score >= thresholds.fit else NO_SENSE
                for use, sense, score in zip(uses, *nearest, strict=True)
            ]
        pairs = zip(uses, guesses, strict=True)
        return Applied(
            [labels.get(identity(u.text, u.start), guess) for u, guess in pairs], vectors
        )


def identity(context: str, position: int | None) -> tuple[str, ...]:
    """The same for a context in other spacing, punctuation or letter case."""
    sides = context[: position or 0], context[position or 0 :]
    return tuple(" ".join(filter(is_word, tokenize(side))) for side in sides)
