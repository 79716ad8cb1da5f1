"""The sections of `studies/params.yaml`."""

from pathlib import Path
from typing import Annotated, Any, Literal, Self, TypeVar

from pydantic import Field, NonNegativeInt, PositiveInt, model_validator

from polysem.core.params import Group, Section, checked, read_params
from polysem.encoder.model import EncoderParams
from polysem.heads.neighbours import NeighbourParams
from polysem.papers.dece2s.fine_tuning import JointParams, new_model
from polysem.papers.dece2s.joint import JointDecE2S
from polysem.papers.dece2s.model import CapsuleParams

FILE = Path("studies/params.yaml")

Name = Annotated[str, Field(pattern=r"^\w+$")]
Params = TypeVar("Params", bound=Section)


class StudySection(Section):
    file = FILE


def overridden(params: Params, changes: dict[str, Any]) -> Params:
    """A section of another pipeline's params, as a study changes it."""
    return checked(type(params), dict(params) | changes, FILE, params.section)


class StudyRevision(StudySection):
    section = "revision"
    studies: PositiveInt


class NeighbourStudy(StudySection, NeighbourParams):
    section = "neighbours"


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
    """A study of the paper's own setting, as changes to another pipeline's sections."""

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
        return checked(cls, read_params(FILE)["transformers"][name], FILE, f"transformers.{name}")


class LeverParams(StudySection):
    """Each variant's changes to the sense space, and to the default size's multilingual head."""

    section = "levers"
    space: dict[str, dict[str, Any]]
    student: dict[str, dict[str, Any]]


class CasingParams(StudySection):
    """Each encoder's changes to the teacher's. The first is the one that the others are held to."""

    section = "casing"
    train: PositiveInt  # sentences
    dev: PositiveInt
    encoders: dict[Name, dict[str, Any]]


class ClaimParams(StudySection):
    section = "claims"
    pairs: dict[str, Annotated[list[str], Field(min_length=2, max_length=2)]]


class BootstrapParams(StudySection):
    section = "bootstrap"
    resamples: int = Field(ge=100)
    seed: NonNegativeInt
