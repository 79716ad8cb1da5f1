"""A model's `manifest.json`: its format and kind, where its parts are, and all its calibration."""

from collections.abc import Mapping
from os.path import relpath
from pathlib import Path
from typing import Any, Literal, TypeVar

from pydantic import BaseModel, ConfigDict, NonNegativeFloat, PositiveFloat, PositiveInt

from polysem.clustering.rules import Rule, WardParams
from polysem.core.files import read_json, write_json
from polysem.core.params import Share
from polysem.core.stored import FORMAT
from polysem.text.languages import ENGLISH

MANIFEST = "manifest.json"
SHIPPED = Path(__file__).parent.with_name("pretrained")
OTHER = "other"  # as a key, any language that is not named
# The parts that hold the definitions' topics: WordNet's stored ones, and the map for all others
TOPIC_TABLE, DEFINITION_TOPICS = "topics/wordnet", "topics/definitions"
# What the root pipeline gives every model of a project
PROJECT_PARTS = {
    "centerword": Path("models/centerword"),
    "word_statistics": Path("models/word_statistics.parquet"),
    "context_statistics": Path("models/context_statistics.parquet"),
    "word_vectors": Path("models/word_vectors"),
    "wordnet": Path("data/raw/wordnet"),
}

Value = TypeVar("Value")


def for_language(values: Mapping[str, Value], language: str) -> Value:
    return values[language if language in values else OTHER]


def relative_parts(parts: Mapping[str, Path], folder: Path) -> dict[str, str]:
    return {name: Path(relpath(path, folder)).as_posix() for name, path in parts.items()}


class Record(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)


class LanguageSpec(Record):
    heads: list[str]  # parts, whose vectors are averaged
    window: int | None  # words on each side of the target, or else the whole text
    topics: str | None = None  # the part that maps an encoder's states to topics


class TaggerSpec(Record):
    """A language's tagger reads the states of its first head."""

    part: str
    lemma_weights: dict[str, float]  # of the features in `lemma_choice.py`


class WordThresholds(Record):
    """On probabilities. docs/params.md explains them, under `words`."""

    least: Share
    sure: Share
    name: Share
    function_word: Share
    listed: Share
    rival: Share


class Tagging(Record):
    """How the entries of English WordNet are found."""

    head: str  # whose encoder's states the tagger reads
    raw_text: dict[str, float]
    entry_weights: dict[str, dict[str, float]] | None


class SameSense(Record):
    """Logistic regression on the cosine similarity of two uses."""

    within: dict[str, tuple[float, float]]  # a language's slope and intercept
    across: dict[str, float] = {}  # what a language takes from a cosine with English

    def gap(self, language: str) -> float:
        return 0 if language == ENGLISH else for_language(self.across, language)

    def coefficients(self, first: str, second: str) -> tuple[float, float]:
        if first == second:
            return for_language(self.within, first)
        slope, intercept = self.within[ENGLISH]
        return slope, intercept + slope * (self.gap(first) + self.gap(second))


class KindWeights(Record):
    """For one kind of sense."""

    weights: dict[str, float] = {}  # of the features in `evidence.py`
    least: float = 0  # the evidence at which `fit` is a half, where the best sense is of this kind


class CoarseSpec(Record):
    """docs/params.md explains these, under `coarse`."""

    topic: Share
    stored: Share
    text: Share
    things: list[str]
    structure: Share


class Scoring(Record):
    languages: dict[str, dict[str, KindWeights]]  # by language, then by the kind of sense
    coarse: CoarseSpec | None = None  # without it, every sense is a coarse sense of its own
    names: list[float] = []  # weights and a bias, from a definition's topic to its being a name
    min_score: Share = 0  # under which an answer is `unsure`


class PriorSpec(Record):
    """How the classifier takes a prior of one kind."""

    doubt: PositiveFloat  # is added to it, so that enough evidence can overrule it
    intercept: NonNegativeFloat  # what any two uses share, so how far a common sense draws all


class ClassifierSpec(Record):
    """docs/params.md explains these, under `classifier`."""

    topic: NonNegativeFloat
    states: NonNegativeFloat
    letter_case: NonNegativeFloat
    ridge: PositiveFloat
    examples_ridge: PositiveFloat
    examples_doubt: NonNegativeFloat
    vote: PositiveFloat
    votes: PositiveFloat
    heed: NonNegativeFloat
    strength: NonNegativeFloat
    keeps: Share
    least_gap: NonNegativeFloat
    gap_uses: PositiveInt
    shadow: Share
    entry: PriorSpec
    clusters: PriorSpec


class AttestationSpec(Record):
    """docs/params.md explains these, under `attestation`."""

    clear: Share
    faint: Share
    allowance: NonNegativeFloat
    leeway: NonNegativeFloat
    shortfall: NonNegativeFloat
    naming: Share


class Splitter(Record):
    """Logistic regression on two clusters of uses: have they different senses?"""

    weights: list[float]
    bias: float
    fewest: int  # uses that it was trained on
    # The probabilities from which a word is split at each grain, split further, and not in doubt
    fine: float
    coarse: float
    further: float
    sure: float


class ClusteringSpec(Record):
    method: str  # the default among those that need no word vectors
    rules: dict[str, Rule]  # by method
    counts: list[int]
    ward: WardParams
    splitter: Splitter | None = None  # without it, a word is never one sense
    least_cosine: float = 0  # that a use seldom falls under, with its nearest ones of its sense


class InductionSpec(Record):
    methods: dict[str, dict[str, float]]  # powers of the word weights, and shares of the parts
    russian: str  # the default method for Russian text
    weights: dict[str, Any]  # as the section of the params
    languages: dict[str, ClusteringSpec]
    form_share: float = 0
    form_doubt: float = 0


class Manifest(Record):
    """A job that needs a section or a part which the model lacks says so."""

    format: int = FORMAT
    kind: Literal["sense_space", "papers"]
    parts: dict[str, str]  # paths from the model's folder
    languages: dict[str, LanguageSpec]
    taggers: dict[str, TaggerSpec] = {}  # by language
    words: WordThresholds | None = None
    tagging: Tagging | None = None
    same_sense: SameSense = SameSense(within={})
    scoring: Scoring | None = None
    induction: InductionSpec | None = None
    classifier: ClassifierSpec | None = None
    attestation: AttestationSpec | None = None
    # Of an exported model: the locked hashes and the scores of the run that made it
    dvc_lock: dict[str, str] = {}
    scores: dict[str, Any] = {}

    def write(self, folder: Path) -> None:
        write_json(folder / MANIFEST, self.model_dump(mode="json"))


def shipped_manifest() -> Manifest:
    """The default model's, whose calibration serves a model that was given none of that kind."""
    return Manifest(**read_json(SHIPPED / "default" / MANIFEST))
