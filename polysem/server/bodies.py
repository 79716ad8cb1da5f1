"""What the API takes and gives. The names are those of the commands."""

from abc import abstractmethod
from dataclasses import dataclass
from typing import Annotated, Any, Literal, Self

from pydantic import BaseModel, ConfigDict, Field, PositiveInt, StringConstraints, model_validator

from polysem import Result

Word = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=200)]
Text = Annotated[str, StringConstraints(pattern=r"\S")]


class Body(BaseModel):
    model_config = ConfigDict(extra="forbid")

    @abstractmethod
    def texts_read(self) -> list[str]:
        """All that an encoder would read."""


class Row(BaseModel):
    """A row of a dictionary. A request can name no file."""

    model_config = ConfigDict(extra="forbid", frozen=True, coerce_numbers_to_str=True)

    word: Word
    sense: str = ""
    pos: str | None = None
    definition: str | None = None
    example: str | None = None


def _of_rows(rows: list[Row] | None) -> list[str]:
    return [text for row in rows or [] for text in (row.definition, row.example) if text]


class Disambiguate(Body):
    """One `text`, or several `texts`, whose results then have the text's number as `id`."""

    text: Text | None = None
    texts: list[str] | None = None
    word: Word | None = None
    pos: str | None = None
    language: str | None = None
    dictionary: list[Row] | None = None
    min_score: Annotated[float, Field(ge=0, le=1)] | None = None

    @model_validator(mode="after")
    def _has_one(self) -> Self:
        if (self.text is None) == (self.texts is None):
            raise ValueError("give text, or else texts")
        return self

    def given_texts(self) -> list[str]:
        return [self.text] if self.text else self.texts or []

    def texts_read(self) -> list[str]:
        return self.given_texts() + _of_rows(self.dictionary)


class Compare(Body):
    """`word` and `language` are one for both texts, or one for each."""

    first: Text
    second: Text
    word: Word | list[Word]
    language: str | list[str] | None = None

    def texts_read(self) -> list[str]:
        return [self.first, self.second]


class Induce(Body):
    word: Word
    contexts: list[str] = Field(min_length=1)
    positions: list[Annotated[int, Field(ge=0)] | None] | None = None
    clusters: PositiveInt | None = None
    method: str | None = None
    grain: Literal["coarse", "fine"] = "coarse"
    language: str | None = None
    dictionary: list[Row] | None = None

    @model_validator(mode="after")
    def _are_paired(self) -> Self:
        if self.positions is not None and len(self.positions) != len(self.contexts):
            raise ValueError("there must be as many positions as contexts")
        return self

    def texts_read(self) -> list[str]:
        return self.contexts + _of_rows(self.dictionary)


class Embed(Body):
    """Each occurrence of the word in `text`, its first in each of `contexts`, or a `definition`."""

    word: Word
    text: Text | None = None
    contexts: list[str] | None = None
    definition: Text | None = None
    language: str | None = None

    @model_validator(mode="after")
    def _has_one(self) -> Self:
        if sum(map(bool, (self.text, self.contexts, self.definition))) != 1:
            raise ValueError("give one of text, contexts and definition")
        return self

    def texts_read(self) -> list[str]:
        return self.contexts or [self.text or self.definition or ""]


class RefusalBody(BaseModel):
    """The cause, in one line."""

    detail: str


@dataclass(frozen=True, kw_only=True)
class ResultWithId(Result):
    id: int | None = None


class Senses(BaseModel):
    results: list[ResultWithId]


class Clustered(BaseModel):
    context: str
    predict_sense_id: int | str
    sense_name: str | None = None
    score: float | None = None
    fit: float | None = None
    alternatives: list[dict[str, Any]] | None = None
    polysem_flag: str | None = None


class Clusters(BaseModel):
    word: str
    model: str
    results: list[Clustered]


class Vectors(BaseModel):
    """A definition has no `spans`."""

    vectors: list[list[float]]
    spans: list[tuple[int, int]]
    model: str
    fingerprint: str
