"""The one model behind every job: which heads read a language, and what they make of its uses.

A part is loaded when it is first needed, and so is torch: bad input is refused without a wait.
"""

import warnings
from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import cached_property
from os.path import normpath
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np

from polysem.core.errors import PolysemError, PolysemWarning
from polysem.core.keys import content_key, source_of
from polysem.core.use import Use
from polysem.core.vectors import Vectors, mean_direction, unit
from polysem.dictionaries.english import English
from polysem.dictionaries.lemmas import Lemmatizer
from polysem.dictionaries.wordnet import WordNet
from polysem.download.wordnet import english_wordnet, with_princeton_offsets
from polysem.model.manifest import (
    DEFINITION_TOPICS,
    OTHER,
    TOPIC_TABLE,
    AttestationSpec,
    ClassifierSpec,
    InductionSpec,
    LanguageSpec,
    Manifest,
    for_language,
    shipped_manifest,
)
from polysem.text.languages import ENGLISH, name_of
from polysem.text.morphologies import morphology
from polysem.text.morphology import Morphology
from polysem.text.typography import cleaned_use
from polysem.text.window import window

if TYPE_CHECKING:
    from polysem.model.definitions import Definitions, VectorTable
    from polysem.model.head import Head
    from polysem.model.lemma_choice import LemmaChooser
    from polysem.model.scorer import Scorer
    from polysem.model.splitting import Halves
    from polysem.model.tagger import StateTagger
    from polysem.model.wordnet_scorers import WordNetScorer
    from polysem.papers.centerword.model import CenterwordModel
    from polysem.papers.centerword.weights import Weigher


class Model:
    """The uses that it takes have their languages. A `side` overrides the language's window."""

    def __init__(
        self, name: str, folder: Path, manifest: Manifest, wordnet: str | Path | None = None
    ) -> None:
        self.name, self.folder, self.manifest, self._wordnet = name, folder, manifest, wordnet
        self._heads: dict[str, Head] = {}
        self._choosers: dict[str, LemmaChooser] = {}

    # Parts

    def path(self, part: str) -> Path:
        return Path(normpath(self.folder / self.manifest.parts[part]))

    def lacks(self, feature: str) -> PolysemError:
        project = self.folder.parent.parent
        adding = "" if (project / "shipped").is_dir() else "`polysem init . --shipped` and "
        return PolysemError(
            f"the model {self.name} is the two papers' alone, and has no {feature}: run {adding}"
            f"`dvc repro shipped/dvc.yaml` in {project}, or leave out --model"
        )

    def wordnet_folder(self) -> Path:
        if self._wordnet:
            return with_princeton_offsets(Path(self._wordnet))
        return self.path("wordnet") if "wordnet" in self.manifest.parts else english_wordnet()

    @cached_property
    def wordnet(self) -> WordNet:
        return WordNet(self.wordnet_folder())

    @cached_property
    def english(self) -> English:
        return English(Lemmatizer(self.wordnet))

    def morphology(self, language: str | None, is_quiet: bool = False) -> Morphology:
        found = morphology(language) if language and language != ENGLISH else self.english
        if not (found.inflects or is_quiet):
            message = (
                f"there is no lemmatiser for {name_of(found.code)}, so a word is found only as "
                "typed, or at its given position"
            )
            warnings.warn(message, PolysemWarning, stacklevel=1)
        return found

    def head(self, part: str) -> "Head":
        from polysem.heads.projection import Projection
        from polysem.model.head import Head
        from polysem.model.topics import TopicProjection
        from polysem.papers.dece2s.stored import CapsuleProjection

        if part not in self._heads:
            usual = CapsuleProjection if self.manifest.kind == "papers" else Projection
            kind = TopicProjection if part.startswith("topics/") else usual
            self._heads[part] = Head(self.path(part), kind)
        return self._heads[part]

    def head_parts(self, language: str) -> list[str]:
        return self._language(language).heads

    def heads(self, language: str) -> list["Head"]:
        return list(map(self.head, self.head_parts(language)))

    def _language(self, language: str) -> LanguageSpec:
        if not self.manifest.languages.keys() & {language, OTHER}:
            raise self.lacks(f"sense vectors for {name_of(language)}")
        return for_language(self.manifest.languages, language)

    @cached_property
    def definitions(self) -> "Definitions":
        from polysem.model.definitions import Definitions

        if "definitions" not in self.manifest.parts:
            raise self.lacks("vectors of definitions")
        return Definitions(self.head("definitions"))

    @cached_property
    def tagging_model(self) -> "Model":
        """The one whose tagger finds English entries. The papers train none."""
        from polysem.model.loading import load_model

        return self if self.manifest.tagging else load_model("default")

    @cached_property
    def wordnet_tagger(self) -> "StateTagger":
        tagger = self.tagging_model.chooser(ENGLISH).tagger
        assert tagger
        return tagger

    def has_tagger(self, language: str) -> bool:
        return bool(self.manifest.taggers.keys() & {language, OTHER})

    def chooser(self, language: str) -> "LemmaChooser":
        """Without a tagger it has only the default model's weights of the readings to go by."""
        from polysem.model.lemma_choice import LemmaChooser
        from polysem.model.loading import load_model
        from polysem.model.tagger import Tagger

        if language not in self._choosers:
            manifest = (self if self.has_tagger(language) else load_model("default")).manifest
            spec = for_language(manifest.taggers, language)
            tagger = Tagger.load(self.path(spec.part)) if self.has_tagger(language) else None
            assert manifest.words
            self._choosers[language] = LemmaChooser(
                self, language, tagger, spec.lemma_weights, manifest.words
            )
        return self._choosers[language]

    @cached_property
    def wordnet_scorer(self) -> "WordNetScorer":
        from polysem.model.wordnet_scorers import MatchingScorer, SpaceScorer

        if self.manifest.kind == "papers":
            return MatchingScorer(self, self.heads(ENGLISH)[0])
        return SpaceScorer(self)

    @property
    def scores_any_dictionary(self) -> bool:
        return bool(self.manifest.scoring and OTHER in self.manifest.scoring.languages)

    @cached_property
    def scorer(self) -> "Scorer":
        from polysem.model.scorer import Scorer

        if not self.scores_any_dictionary:
            raise self.lacks("scorer for any dictionary but English WordNet")
        return Scorer(self)

    @property
    def min_score(self) -> float:
        return self.manifest.scoring.min_score if self.manifest.scoring else 0

    @property
    def induction(self) -> InductionSpec:
        if not self.manifest.induction:
            raise self.lacks("settings for induction")
        return self.manifest.induction

    @cached_property
    def centerword(self) -> "CenterwordModel":
        from polysem.papers.centerword.model import CenterwordModel

        return CenterwordModel.load(self.path("centerword"))

    @cached_property
    def weigher(self) -> "Weigher":
        from polysem.download.fetch import downloaded
        from polysem.papers.centerword.statistics import WordStatistics
        from polysem.papers.centerword.weights import Weigher, WeightParams
        from polysem.papers.centerword.word_vectors import from_navec, load_word_vectors

        return Weigher(
            load_word_vectors(self.path("word_vectors"))
            if "word_vectors" in self.manifest.parts
            else from_navec(downloaded("navec")),
            WordStatistics.load(self.path("word_statistics")),
            WordStatistics.load(self.path("context_statistics")),
            WeightParams(**self.induction.weights),
        )

    # Reading uses

    def window(self, language: str) -> int | None:
        return self._language(language).window

    def windows(self, uses: Sequence[Use], language: str, side: int | None = None) -> list[Use]:
        """The texts that the language's encoders see."""
        side = side or self.window(language)
        return [window(use, side) if side else cleaned_use(use) for use in uses]

    def vectors(
        self, uses: Sequence[Use], is_kept: bool = False, side: int | None = None
    ) -> Vectors:
        """A unit vector for each use. With `is_kept`, the encoders' work goes into the cache."""

        def read(language: str, windows: list[Use]) -> Vectors:
            return mean_direction([head.vectors(windows, is_kept) for head in self.heads(language)])

        return self._by_language(uses, side, read)

    def _by_language(
        self, uses: Sequence[Use], side: int | None, read: Callable[[str, list[Use]], Vectors]
    ) -> Vectors:
        rows = defaultdict(list)
        for row, use in enumerate(uses):
            rows[use.language or ENGLISH].append(row)
        parts = [
            read(language, self.windows([uses[row] for row in numbers], language, side))
            for language, numbers in rows.items()
        ]
        return np.vstack(parts)[np.concatenate(list(rows.values())).argsort()]

    def states(
        self, uses: Sequence[Use], is_kept: bool = False, side: int | None = None
    ) -> tuple[Vectors, Vectors]:
        """The uses' vectors, and the encoders' own states of unit length, which only the uses of
        one language share.
        """

        def read(language: str, windows: list[Use]) -> Vectors:
            senses, states = [], []
            for head in self.heads(language):
                senses.append(head.projection.project(inputs := head.inputs(windows, is_kept)))
                states.append(unit(head.projection.standardized(inputs)))
            both = np.hstack([mean_direction(senses), unit(np.hstack(states))])
            return np.pad(both, [(0, 0), (0, self.state_width - sum(x.shape[1] for x in states))])

        both = self._by_language(uses, side, read)
        return both[:, : -self.state_width], both[:, -self.state_width :]

    @cached_property
    def state_width(self) -> int:
        """Of the language that has the widest."""
        return max(
            sum(head.projection.config["encoder_width"] for head in self.heads(language))
            for language in self.manifest.languages
        )

    # Topics

    @property
    def stores_topics(self) -> bool:
        """Whether WordNet's senses have theirs."""
        return TOPIC_TABLE in self.manifest.parts

    @property
    def topic_width(self) -> int:
        return self.head(DEFINITION_TOPICS).projection.width if self.stores_topics else 0

    def topic_heads(self, language: str) -> tuple["Head", "Head"]:
        """The map to topics, and the head whose inputs it takes: itself, unless another's serve."""
        head = self.head(self._language(language).topics or DEFINITION_TOPICS)
        others = *self.heads(language), self.head("definitions")
        return head, next(filter(head.reads_like, others), head)

    def topics(
        self, uses: Sequence[Use], is_kept: bool = False, side: int | None = None
    ) -> Vectors:
        """Each use's, as `TopicProjection` gives them."""

        def read(language: str, windows: list[Use]) -> Vectors:
            head, reader = self.topic_heads(language)
            return head.projection.project(reader.inputs(windows, is_kept))

        return self._by_language(uses, side, read)

    def definition_topics(self, definitions: Sequence[Use]) -> Vectors:
        def encoded(texts: Sequence[Use]) -> Vectors:
            both = self.head(DEFINITION_TOPICS).projection.project(self.definitions.inputs(texts))
            return both[:, : self.topic_width]

        return self._topic_table.vectors(definitions, encoded)

    @cached_property
    def _topic_table(self) -> "VectorTable":
        from polysem.model.definitions import VectorTable

        return VectorTable(self.path(TOPIC_TABLE))

    # Calibrated answers

    def same_sense_logits(self, uses: Sequence[Use], first: str, second: str) -> Vectors:
        """For uses in which each pair's two, of these languages, follow one another."""
        vectors = self.vectors(uses)
        slope, intercept = self.manifest.same_sense.coefficients(first, second)
        return slope * (vectors[0::2] * vectors[1::2]).sum(1) + intercept

    def formless(self, vectors: Vectors, uses: Sequence[Use]) -> Vectors:
        """The uses' vectors, less some of what all uses of the same inflected form share."""
        from polysem.model.splitting import forms_of, without_forms

        spec = self.induction
        return unit(without_forms(vectors, forms_of(uses), spec.form_share, spec.form_doubt))

    def split_chance(self, language: str, halves: "Halves") -> float:
        """That the halves have different senses."""
        from polysem.model.splitting import split_chance

        splitter = for_language(self.induction.languages, language).splitter
        assert splitter
        return split_chance(splitter, halves)

    @cached_property
    def classifier(self) -> ClassifierSpec:
        spec = self.manifest.classifier or shipped_manifest().classifier
        assert spec
        return spec

    @cached_property
    def attestation(self) -> AttestationSpec:
        spec = self.manifest.attestation or shipped_manifest().attestation
        assert spec
        return spec

    # Keys

    def space_fingerprint(self, language: str) -> str:
        """Vectors with the same one can be compared. It changes with the weights that make them."""
        heads = [head for spec in self.manifest.languages.values() for head in spec.heads]
        parts = dict.fromkeys([*heads, *self.manifest.parts.keys() & {"definitions"}])
        return content_key([weights_key(self.path(part)) for part in parts])

    def trained_files(self) -> list[Any]:
        """All that shapes `disambiguate`, for a key."""
        unread = "wordnet", "word_vectors", "centerword"
        folders = [self.path(part) for part in self.manifest.parts if part not in unread]
        return [self.manifest, [file for path in folders for file in sorted(path.rglob("*.*"))]]

    def setting(self, languages: Sequence[str]) -> list[Any]:
        """All that shapes these languages' vectors and topics, for a cache's key."""
        heads = dict.fromkeys(head for code in (ENGLISH, *languages) for head in self.heads(code))
        topics = [self.topic_heads(code)[0] for code in languages if self.stores_topics]
        networks = [(head.projection.config, head.fingerprint) for head in (*heads, *topics)]
        return [networks, self.topic_width, self.manifest.languages, source_of(Model, window)]


def weights_key(folder: Path) -> str:
    return content_key(folder / "weights.safetensors")
