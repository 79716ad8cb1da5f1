"""The sections of `studies/params.yaml`."""

from pathlib import Path
from typing import Annotated, Any, Literal, Self, TypeVar

from pydantic import Field, NonNegativeInt, PositiveInt, ValidationError, model_validator

from polysem.core.errors import PolysemError
from polysem.core.params import Group, Section, read_params
from polysem.datasets.sense_sets import SenseSetParams
from polysem.encoder.model import EncoderParams
from polysem.papers.dece2s.fine_tuning import JointParams, new_model
from polysem.papers.dece2s.joint import JointDecE2S
from polysem.papers.dece2s.model import CapsuleParams
from polysem.space_training.params import SenseHeadParams

FILE = Path("studies/params.yaml")

Name = Annotated[str, Field(pattern=r"^\w+$")]
Params = TypeVar("Params", bound=Section)


class StudySection(Section):
    @classmethod
    def load(cls, path: Path = FILE) -> Self:
        return super().load(path)


def overridden(params: Params, changes: dict[str, Any]) -> Params:
    """A section of the main pipeline's params, as a study changes it."""
    try:
        return type(params)(**dict(params) | changes)
    except ValidationError as error:
        problem = error.errors()[0]
        name = ".".join([params.section, *map(str, problem["loc"])])
        raise PolysemError(f"{FILE}: {name}: {problem['msg']}") from None


class StudyRevision(StudySection):
    section = "revision"
    studies: PositiveInt


class Variant(Group):
    parts: Literal["capsules", "random", "wordnet", "none", "same_size"] = "capsules"
    capsule: dict[str, Any] = Field(default={})
    seeds: list[NonNegativeInt] = Field(default=[0], min_length=1)


class AblationParams(StudySection):
    section = "ablations"
    every: PositiveInt
    matching: dict[str, Any]
    reference: str
    variants: dict[Name, Variant]

    @model_validator(mode="after")
    def _reference_has_all_seeds(self) -> Self:
        reference = self.variants.get(self.reference)
        if not reference or any({*v.seeds} - {*reference.seeds} for v in self.variants.values()):
            raise ValueError("the reference must be a variant that has every other one's seeds")
        return self


class FullAblationParams(AblationParams):
    section = "full_ablations"


ABLATIONS = {kind.section: kind for kind in (AblationParams, FullAblationParams)}


class Tuning(StudySection):
    """A study of the paper's own setting, as changes to the main pipeline's sections."""

    encoder: dict[str, Any]
    capsule: dict[str, Any]
    joint: dict[str, Any]

    def model(self, *, capsules: bool, glosses: bool) -> tuple[JointDecE2S, JointParams]:
        params = overridden(JointParams.load(), self.joint)
        encoder = overridden(EncoderParams.load(), self.encoder)
        capsule = overridden(CapsuleParams.load(), self.capsule) if capsules else None
        return new_model(encoder, capsule, params.seed, glosses=glosses), params


class WicTuning(Tuning):
    section = "tuned_wic"


class WsdTuning(Tuning):
    section = "tuned_wsd"
    train_uses: PositiveInt
    dev_uses: PositiveInt
    test_set: str
    matching: dict[str, Any]


class AnalysisParams(StudySection):
    section = "analysis"
    words: list[str]
    senses: PositiveInt
    uses: int = Field(ge=2)


class MoreContextParams(StudySection):
    section = "more_contexts"
    per_word: PositiveInt


class TransformerStudy(Group):
    transformer: dict[str, Any] = Field(default={})
    lm: dict[str, Any] = Field(default={})
    contexts: PositiveInt | None
    methods: list[str] = Field(min_length=1)

    @classmethod
    def named(cls, name: str) -> Self:
        try:
            return cls.model_validate(read_params(FILE)["transformers"][name])
        except ValidationError as error:
            problem = error.errors()[0]
            key = ".".join(["transformers", name, *map(str, problem["loc"])])
            raise PolysemError(f"{FILE}: {key}: {problem['msg']}") from None


class LargeSetParams(StudySection, SenseSetParams):
    section = "large_sets"


class LargeEncoderParams(StudySection, EncoderParams):
    section = "large_encoder"


class LargeHeadParams(StudySection, SenseHeadParams):
    section = "large_head"


class SenseCapsuleParams(StudySection, CapsuleParams):
    section = "sense_capsule"


class HeadMethods(StudySection):
    section = "head_methods"
    large: list[str] = Field(min_length=1)
    capsule: list[str] = Field(min_length=1)


class LeverParams(StudySection):
    """Each variant's changes to the main pipeline's section of the same name."""

    section = "levers"
    space: dict[str, dict[str, Any]]
    sense_head: dict[str, dict[str, Any]]


class DictionaryStudy(StudySection):
    section = "dictionaries"
    languages: list[str] = Field(min_length=1)


class AnswerParams(StudySection):
    section = "answers"
    counts: list[PositiveInt] = Field(min_length=1)
    draws: PositiveInt


class ClaimParams(StudySection):
    section = "claims"
    pairs: dict[str, Annotated[list[str], Field(min_length=2, max_length=2)]]


class BootstrapParams(StudySection):
    section = "bootstrap"
    resamples: int = Field(ge=100)
    seed: NonNegativeInt
