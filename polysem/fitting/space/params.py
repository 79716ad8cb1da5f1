"""The encoders and sizes of `shipped/params.yaml`, and how their heads are trained."""

from pathlib import Path
from typing import Any, ClassVar, Literal, Self

from pydantic import Field, NonNegativeFloat, NonNegativeInt, PositiveFloat, PositiveInt

from polysem.core.errors import PolysemError
from polysem.core.params import Group, Section, Share, checked, read_params
from polysem.encoder.model import EncoderParams
from polysem.heads.training import HeadParams

SHIPPED_PARAMS = Path("shipped/params.yaml")


class ShippedSection(Section):
    file = SHIPPED_PARAMS


class SetParams(ShippedSection):
    section = "sets"
    side: PositiveInt  # the window of every language but English
    noun_weight: PositiveFloat  # most targets are nouns
    overhead: NonNegativeInt  # a sentence's special tokens, in characters


class DefinitionEncoderParams(ShippedSection, EncoderParams):
    section = "definition_encoder"


class SpaceHeadParams(ShippedSection, HeadParams):
    scale: PositiveFloat  # from a cosine to a logit
    prior: NonNegativeFloat  # the weight of the log-rank prior, in training
    balance: NonNegativeFloat  # the power by which the uses of a rare sense weigh more
    batch_loss: NonNegativeFloat  # that of the contrastive loss with in-batch negatives
    layers: list[int] | None  # of the stored ones; without them, all
    context: bool  # whether the head also reads the mean state of the passage
    sets: list[Literal["examples", "glossed", "masc"]]


class SpaceParams(SpaceHeadParams):
    """The definitions' side, and the head on `teacher`."""

    section = "space"
    teacher: str
    neighbours: bool
    plain: Share
    related: NonNegativeFloat  # the weight of the loss in which a related synset counts as right
    spread: NonNegativeFloat  # that of its neighbours' mean in a synset's stored vector
    centroids: NonNegativeFloat
    centroid_doubt: NonNegativeFloat


class StudentParams(SpaceHeadParams):
    """A head that is distilled into the finished space."""

    section = "student"
    taught: NonNegativeFloat  # the weight of the distance from the teacher's vector
    aligned: NonNegativeFloat  # the same, for the words of the translations
    aligned_batch: PositiveInt  # so many of those join each batch


class NamedEntry(Group):
    """One of the entries under a top-level key. The studies may add theirs."""

    table: ClassVar[str]

    @classmethod
    def named(cls, name: str) -> Self:
        for file in (SHIPPED_PARAMS, Path("studies/params.yaml")):
            if file.exists() and name in (entries := read_params(file).get(cls.table, {})):
                return checked(cls, entries[name], file, f"{cls.table}.{name}")
        raise PolysemError(f"{SHIPPED_PARAMS}: {cls.table} has no {name}")


class MultilingualSets(Group):
    """What a multilingual encoder reads. null is all."""

    semcor_sentences: PositiveInt | None
    parallel_lines: PositiveInt | None  # of each translation


class EncoderSpec(NamedEntry):
    table = "encoders"
    encoder: EncoderParams
    multilingual: MultilingualSets | None = None  # without it, the encoder reads only English
    head: dict[str, Any] = Field(default={})  # changes to `student`


def student_params(encoder: str) -> StudentParams:
    values = StudentParams.load().model_dump() | EncoderSpec.named(encoder).head
    return checked(StudentParams, values, SHIPPED_PARAMS, f"encoders.{encoder}.head")


class SizeSpec(NamedEntry):
    table = "sizes"
    english: str  # an encoder
    other: str
    both_for_english: bool = False  # whether the two heads' vectors are averaged there
    own_topics: bool = False  # whether topics come from the heads' inputs, with no second encoder
    system: str  # its name among the scores

    def check(self, name: str) -> None:
        english, other = EncoderSpec.named(self.english), EncoderSpec.named(self.other)
        if english.multilingual:
            raise PolysemError(
                f"sizes.{name}.english needs an English encoder, not a multilingual one"
            )
        if not other.multilingual:
            raise PolysemError(f"sizes.{name}.other needs an encoder with the key multilingual")
        if self.own_topics and not all(
            student_params(x).context for x in (self.english, self.other)
        ):
            raise PolysemError(f"sizes.{name}.own_topics needs heads with context: true")
