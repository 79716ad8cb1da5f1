"""Senses as a user has named them: labelled contexts, which outlive any one model."""

import json
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path
from typing import Self

from pydantic import TypeAdapter, ValidationError

from polysem.core.errors import PolysemError
from polysem.core.files import write_json
from polysem.dictionaries.sense import NO_SENSE, Sense
from polysem.io.places import INVENTORY_KIND
from polysem.io.plain import read_text
from polysem.text.russian import is_word, tokenize

FORMAT = 1


@dataclass(frozen=True)
class Example:
    """A context with the name of its sense."""

    sense: str
    context: str
    position: int | None = None  # the target's offset, where the table gave it


@dataclass
class Inventory:
    """Each word's labelled contexts."""

    words: dict[str, list[Example]] = field(default_factory=dict)

    @classmethod
    def load(cls, path: str | Path) -> Self:
        try:
            stored = json.loads(read_text(Path(path)))
            if stored["kind"] == INVENTORY_KIND and stored["format"] != FORMAT:
                raise PolysemError(f"{path} has format {stored['format']}: upgrade polysem")
            return cls(TypeAdapter(dict[str, list[Example]]).validate_python(stored["words"]))
        except (ValueError, KeyError, TypeError, ValidationError):
            raise PolysemError(f"{path} is no inventory: `polysem inventory` saves one") from None

    def save(self, path: str | Path) -> None:
        words = {word: list(map(asdict, examples)) for word, examples in self.words.items()}
        write_json(Path(path), {"format": FORMAT, "kind": INVENTORY_KIND, "words": words})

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

    def senses(self) -> Iterator[Sense]:
        """As a dictionary has them."""
        for word, examples in self.words.items():
            yield from with_examples(word, [], examples)


def with_examples(word: str, senses: Iterable[Sense], examples: Iterable[Example]) -> list[Sense]:
    """The senses, each with the examples that name it in any letter case, and the other names."""
    listed = list(senses)
    named: dict[str, list[Example]] = defaultdict(list)
    for example in examples:
        named[example.sense.casefold()].append(example)
    known = {sense.id.casefold() for sense in listed}
    listed += [Sense(word, group[0].sense) for name, group in named.items() if name not in known]

    def extended(sense: Sense) -> Sense:
        added, old = named[sense.id.casefold()], sense.positions or (None,) * len(sense.examples)
        texts, positions = (e.context for e in added), (e.position for e in added)
        return replace(sense, examples=(*sense.examples, *texts), positions=(*old, *positions))

    return list(map(extended, listed))


def identity(context: str, position: int | None) -> tuple[str, ...]:
    """The same for a context in other spacing, punctuation or letter case."""
    sides = context[: position or 0], context[position or 0 :]
    return tuple(" ".join(filter(is_word, tokenize(side))) for side in sides)
