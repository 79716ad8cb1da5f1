"""A model's sense space: which heads serve a language, and what they make of its uses.

A model of the first format has an English head and a multilingual one, which share no space.
"""

import warnings
from collections.abc import Sequence
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from scipy.special import expit
from torch import Tensor

from polysem.core.errors import PolysemError, PolysemWarning
from polysem.core.keys import source_of
from polysem.core.use import Use
from polysem.dictionaries.english import English
from polysem.dictionaries.lemmas import Lemmatizer
from polysem.dictionaries.wordnet import WordNet
from polysem.senses.definitions import Definitions
from polysem.senses.models import Model
from polysem.senses.projection import Vectors, unit
from polysem.senses.target_encoder import TargetEncoder
from polysem.text.languages import ENGLISH, name_of
from polysem.text.morphology import Morphology, morphology
from polysem.text.typography import cleaned_use
from polysem.text.window import window

SETTINGS, MATCHING = "space.json", "matching.json"
SENTENCE = 100  # as a `side`: the whole of one, so that all its words share one pass
OTHER = "other"  # in the settings, any language that is not named


class Route(NamedTuple):
    heads: list[TargetEncoder]
    side: int | None  # the words that are read on each side of the target

    def windows(self, uses: Sequence[Use]) -> list[Use]:
        return [window(use, self.side) if self.side else cleaned_use(use) for use in uses]

    def vectors(self, uses: Sequence[Use], is_kept: bool = False) -> Vectors:
        windows = self.windows(uses)
        return joined([head.senses(windows, is_kept) for head in self.heads])


def joined(vectors: Sequence[Vectors]) -> Vectors:
    """The direction of the mean of several heads' vectors."""
    return vectors[0] if len(vectors) == 1 else unit(np.sum(vectors, 0))


def of_language(settings: dict[str, Any], language: str) -> Any:
    return settings.get(language, settings[OTHER])


class Space:
    """Every part is loaded when first needed. The uses that it takes have their languages."""

    def __init__(self, model: Model, wordnet: str | Path | None = None) -> None:
        self.model, self._wordnet_folder = model, wordnet
        self._heads: dict[Path, TargetEncoder] = {}

    @cached_property
    def settings(self) -> dict[str, Any]:
        return self.model.settings(SETTINGS)

    @cached_property
    def wordnet(self) -> WordNet:
        return WordNet(Path(self._wordnet_folder or self.model.wordnet()))

    @cached_property
    def english(self) -> English:
        return English(Lemmatizer(self.wordnet))

    @cached_property
    def definitions(self) -> Definitions:
        if self.is_first_format(ENGLISH):
            raise PolysemError(
                f"{self.model.name} is from before the sense space, and has no vectors of "
                "definitions: use another model, or train it again"
            )
        return Definitions(self.model.path("space"))

    def morphology(self, language: str | None, is_quiet: bool = False) -> Morphology:
        found = morphology(language) if language and language != ENGLISH else self.english
        if not (found.inflects or is_quiet):
            message = (
                f"there is no lemmatiser for {name_of(found.code)}, so a word is found only as "
                "typed, or at its given position"
            )
            warnings.warn(message, PolysemWarning, stacklevel=1)
        return found

    def head(self, part: str) -> TargetEncoder:
        return self.head_at(self.model.path(part))

    def head_at(self, folder: Path) -> TargetEncoder:
        if folder not in self._heads:
            self._heads[folder] = TargetEncoder(folder)
        return self._heads[folder]

    def is_first_format(self, language: str) -> bool:
        """A variant of the first format may rest on a base of the second."""
        part = "wsd/best" if language == ENGLISH else "induction.json"
        home = self.model.home_of(part)
        is_own = (self.model.folder / SETTINGS).exists()
        return not is_own and (home / part).exists() and not (home / SETTINGS).exists()

    def route(self, language: str) -> Route:
        if self.is_first_format(language):
            part, file = ("wsd/best", "english") if language == ENGLISH else ("senses", "senses")
            side = self.model.settings(f"{file}.json")["side"]
            return Route([self.head(part)], side)
        own = of_language(self.settings["routes"], language)
        return Route([self.head(f"heads/{name}") for name in own["encoders"]], own["side"])

    def vectors(
        self, uses: Sequence[Use], is_kept: bool = False, side: int | None = None
    ) -> Vectors:
        """A unit vector for each use. `side` overrides the language's."""

        def read(language: str, own: Sequence[Use]) -> Vectors:
            route = self.route(language)
            return route._replace(side=side or route.side).vectors(own, is_kept)

        codes = [use.language or ENGLISH for use in uses]
        if shared := self._first_format_language(set(codes)):
            return read(shared, uses)
        rows = {
            code: [n for n, c in enumerate(codes) if c == code] for code in dict.fromkeys(codes)
        }
        parts = [read(code, [uses[row] for row in own]) for code, own in rows.items()]
        return np.vstack(parts)[np.concatenate(list(rows.values())).argsort()]

    @cached_property
    def matching(self) -> dict[str, Any] | None:
        """A model of the first format has no such settings, and takes none from its base."""
        is_own = (self.model.folder / MATCHING).exists()
        return self.model.settings(MATCHING) if is_own else None

    @property
    def has_topics(self) -> bool:
        return bool(self.matching and self.matching["topic"])

    def topic_inputs(
        self, uses: Sequence[Use], is_kept: bool = False, side: int | None = None
    ) -> Tensor:
        """For `topics_of`."""
        near = side or self.route(OTHER).side
        return self.definitions.head.inputs(Route([], near).windows(uses), is_kept)

    def states(self, uses: Sequence[Use], side: int | None = None) -> tuple[Vectors, Vectors]:
        """For uses of one language: their vectors, and the encoders' own states of unit length."""
        route = self.route(uses[0].language or ENGLISH)
        windows, senses, states = route._replace(side=side or route.side).windows(uses), [], []
        for head in route.heads:
            senses.append(head.projection.project(inputs := head.inputs(windows, is_kept=True)))
            states.append(unit(head.projection.standardized(inputs)))
        return joined(senses), unit(np.hstack(states))

    def setting(self, languages: Sequence[str]) -> list[Any]:
        """All that shapes these languages' vectors and topics, for a cache's key."""
        shared = self._first_format_language(set(languages))
        routes = list(map(self.route, [shared] if shared else [ENGLISH, OTHER, *languages]))
        heads = dict.fromkeys(head for route in routes for head in route.heads)
        own = [(head.projection.config, head.fingerprint) for head in heads]
        return [own, self.matching, [route.side for route in routes[:2]], source_of(Space, window)]

    def chances_of_same(self, pairs: Sequence[tuple[Use, Use]]) -> list[float]:
        """Each pair's own probability that its two uses have one sense."""
        kinds = [(first.language or ENGLISH, second.language or ENGLISH) for first, second in pairs]
        chances = np.empty(len(pairs))
        for kind in set(kinds):
            rows = [n for n, own in enumerate(kinds) if own == kind]
            uses = [use for n in rows for use in pairs[n]]
            if language := self._first_format_language(set(kind)):
                route, (slope, intercept) = self._first_format_comparing(language)
                vectors = route.vectors(uses)
            else:
                vectors, (slope, intercept) = self.vectors(uses), line_of(self.settings, *kind)
            chances[rows] = expit(slope * (vectors[0::2] * vectors[1::2]).sum(1) + intercept)
        return list(chances.tolist())

    def _first_format_language(self, languages: set[str]) -> str | None:
        """The one whose head must read all these, since no other head shares its space."""
        language = min(languages - {ENGLISH}, default=ENGLISH)
        return language if self.is_first_format(language) else None

    def _first_format_comparing(self, language: str) -> tuple[Route, list[float]]:
        if language != ENGLISH:
            return self.route(language), self.model.settings("senses.json")["thresholds"]["cosine"]
        # A head that has seen WordNet's examples has seen WiC, so another one compares.
        has_own = (self.model.home_of("wsd/best") / "compare").exists()
        head = self.head("compare" if has_own else "wsd/best")
        return Route([head], None), self.model.settings("calibration.json")["cosine"]


def line_of(settings: dict[str, Any], first: str, second: str) -> tuple[float, float]:
    """The slope and intercept of the logit of "same sense", over the cosine of two uses."""
    if first == second:
        slope, intercept = of_language(settings["within"], first)
        return slope, intercept
    # Each language stands at its own distance from English.
    slope, intercept = of_language(settings["within"], ENGLISH)
    gaps = (of_language(settings["across"], own) for own in (first, second) if own != ENGLISH)
    return slope, intercept + slope * sum(gaps)
