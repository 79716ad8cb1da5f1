"""What disambiguation returns."""

from dataclasses import dataclass, field

NO_FIT = "no_fit"  # the flag of a use that seems to have none of the listed senses


@dataclass(frozen=True)
class Alternative:
    sense_key: str
    synset: str | None
    gloss: str | None
    supersense: str | None
    score: float
    synset_name: str | None = None
    ili: str | None = None


@dataclass(frozen=True, kw_only=True)
class Result:
    """`text` stands at `start:end` of the input. Unless `status` is "ok", `reason` says why not."""

    text: str
    start: int
    end: int
    lemma: str | None = None
    pos: str | None = None
    status: str
    reason: str | None = None
    sense_key: str | None = None
    synset: str | None = None
    gloss: str | None = None
    supersense: str | None = None
    score: float | None = None
    alternatives: list[Alternative] = field(default_factory=list)
    wordnet: str | None
    model: str
    language: str | None = None
    synset_name: str | None = None
    ili: str | None = None
    fit: float | None = None
    flag: str | None = None
    dictionary: str | None = None
