"""What disambiguation returns."""

from dataclasses import dataclass, field


@dataclass(frozen=True)
class Alternative:
    sense_key: str
    synset: str
    gloss: str
    supersense: str
    score: float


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
    wordnet: str
    model: str
    language: str | None = None
