"""The params of the sense space."""

from typing import Literal, Self

from pydantic import (
    Field,
    NonNegativeFloat,
    NonNegativeInt,
    PositiveFloat,
    PositiveInt,
    model_validator,
)

from polysem.core.params import Section, Share
from polysem.senses.training import HeadParams

Routes = dict[str, list[str]]


class SpaceHeadParams(HeadParams):
    scale: PositiveFloat = 14  # from a cosine to a logit
    prior: NonNegativeFloat  # the weight of the log of a sense's rank, in training
    layers: list[int] | None = None  # of the stored ones; without them, all
    context: bool = False  # whether the head also reads the mean state of the passage
    sets: list[Literal["examples", "glossed"]] = Field(default=["examples", "glossed"])


class SpaceParams(SpaceHeadParams):
    """The definitions' side and the first head. The defaults serve params from before them."""

    section = "space"
    neighbours: bool = True
    plain: Share = 0.2
    # These two act after the training, so they are left out of its key.
    centroids: NonNegativeFloat = Field(default=0, exclude=True)
    centroid_doubt: NonNegativeFloat = Field(default=3, exclude=True)
    hidden: PositiveInt = 768
    width: PositiveInt = 256
    dropout: Share = 0.15
    prior: NonNegativeFloat = 0.5
    epochs: PositiveInt = 4
    per_lemma: PositiveInt = 100
    batch_size: PositiveInt = 512
    learning_rate: PositiveFloat = 0.002
    warmup: Share = 0.05
    weight_decay: NonNegativeFloat = 0.05
    patience: PositiveInt = 3
    seed: NonNegativeInt = 0


class StudentParams(SpaceHeadParams):
    """A head that is trained into the finished space."""

    taught: NonNegativeFloat = 0  # the weight of the distance from the first head's vector
    aligned: NonNegativeFloat = 0  # the same, for the words of the translations
    aligned_batch: PositiveInt = 128  # so many of those join each batch


class SenseHeadParams(StudentParams):
    section = "sense_head"


class FastHeadParams(StudentParams):
    section = "fast_head"


class LanguageParams(Section):
    """For each size, the encoders that serve a language, by their sections' names."""

    section = "languages"
    default: Routes = Field(default={"en": ["encoder"], "other": ["sense_encoder"]})
    fast: Routes = Field(default={"en": ["fast_encoder"], "other": ["fast_sense_encoder"]})
    large: Routes = Field(default={"en": ["encoder", "large_encoder"], "other": ["large_encoder"]})

    @model_validator(mode="after")
    def _are_served(self) -> Self:
        for size, known in ENCODERS.items():
            routes: Routes = getattr(self, size)
            if "other" not in routes or not all(routes.values()):
                raise ValueError(f"{size} needs the key other, and an encoder under every key")
            for language, names in routes.items():
                allowed = known if language == "en" else known[1:]
                if not set(names) <= set(allowed):
                    raise ValueError(f"{size}.{language} may name only {', '.join(allowed)}")
        return self


# The encoders that a size has heads for. The first reads only English, and serves the tagger.
ENCODERS = {
    "default": ["encoder", "sense_encoder"],
    "fast": ["fast_encoder", "fast_sense_encoder"],
    "large": ["encoder", "sense_encoder", "large_encoder"],
}
