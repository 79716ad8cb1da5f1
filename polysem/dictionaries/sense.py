"""The one record that every dictionary is read into."""

from dataclasses import dataclass
from typing import Any, NamedTuple

from polysem.core.use import Use
from polysem.dictionaries.wordnet import OPEN_TAGS

NO_SENSE = "none"  # the id of an inventory's examples that belong to no sense
CLOSED = "closed"  # the part of speech of every function word
OTHER_UPOS = ("aux", "num", "intj", "x", "space")
CLOSED_TAGS = "adp cconj sconj det pron part punct sym prep postp conj article particle"


@dataclass(frozen=True, slots=True)
class Sense:
    """A sense of a word or a phrase. It needs a definition or an example, in any language.

    Without an `id`, it gets its number within the word's entry.
    """

    word: str
    id: str = ""
    definition: str | None = None
    examples: tuple[str, ...] = ()
    pos: str | None = None
    language: str | None = None  # of the word
    positions: tuple[int | None, ...] = ()  # of the word in each example, where they are known
    # A wordnet's senses have these.
    synset: str | None = None
    synset_name: str | None = None
    ili: str | None = None
    supersense: str | None = None
    gloss: tuple[str, str] | None = None  # the words and the definition that a model reads instead
    count: int | None = None  # of its tagged uses, in English WordNet
    rank: float | None = None  # its place by those; without it, its place in the entry counts
    is_name: bool = False  # whether the dictionary writes the word with a capital here alone
    # Only senses of one family, such as an etymology, may share a coarse sense. Typed ones have
    # none, so they are never joined.
    family: str | None = None
    parent: str | None = None  # the sense that it is a subsense of, or else itself
    source: str | None = None  # the name of its dictionary, among several

    @property
    def is_empty(self) -> bool:
        return not (self.definition or self.examples)

    def definition_use(self) -> Use:
        return definition_use(*(self.gloss or (self.word, self.definition or "")))


class Inflection(NamedTuple):
    form: str
    word: str
    language: str | None = None


class Variant(NamedTuple):
    """A sense that only points to another word. It stands for that word's, if they are listed."""

    sense: Sense
    word: str


def sense_from(values: list[Any]) -> Sense:
    """From its fields in order, as JSON gives them back."""
    fields: list[Any] = [tuple(value) if isinstance(value, list) else value for value in values]
    return Sense(*fields)


def definition_use(word: str, definition: str) -> Use:
    return Use(f"{word}: {definition}", 0, len(word), word)


def given_tag(tag: str | None) -> str | None:
    """A tagger's, as a `Use` takes it. Auxiliaries, numbers and the like are function words."""
    if tag and tag.lower() in OTHER_UPOS:
        return CLOSED
    return tag if pos_of(tag) else None


def is_name_tag(tag: object) -> bool:
    return str(tag).lower() in ("propn", "nnp", "nnps")


def pos_in(label: str) -> str | None:
    """From a lexicographer's label, such as "Transitive verb"."""
    others = {"preposition", "postposition", "adposition", "conjunction", "pronoun", "determiner"}
    found = (CLOSED if word in others else pos_of(word) for word in label.lower().split())
    return next(filter(None, found), None)


def pos_of(tag: str | None) -> str | None:
    """n, v, a, r or `CLOSED`. None for any other tag, which then goes with them all."""
    plain = (tag or "").strip().lower().rstrip(".")
    others = {"name": "n", CLOSED: CLOSED} | dict.fromkeys(CLOSED_TAGS.split(), CLOSED)
    return OPEN_TAGS.get(plain) or others.get(plain)
