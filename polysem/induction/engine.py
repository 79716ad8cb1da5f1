"""A model at work on a word's contexts. `Inducer` is its public face."""

import warnings
from collections import Counter
from collections.abc import Mapping, Sequence
from functools import cache, cached_property
from typing import TYPE_CHECKING, NamedTuple
from weakref import WeakKeyDictionary

import numpy as np

from polysem.core.errors import PolysemError, PolysemWarning
from polysem.core.use import Use
from polysem.induction.clustering import Clustering, Labels, Rule, Vectors, WardParams, check_size
from polysem.induction.guided import guided_senses
from polysem.induction.represented import Represented
from polysem.induction.splitting import forms_of, without_forms
from polysem.induction.thresholds import Thresholds
from polysem.senses.definitions import topics_of
from polysem.senses.projection import unit
from polysem.senses.sense_space import ModelLike, SenseSpace, space_of
from polysem.text.languages import ENGLISH, RUSSIAN, detect, name_of

if TYPE_CHECKING:
    from polysem.induction.russian import Russian

# The methods that need no word vectors, and so serve every language
HEAD, FORMLESS, TOPIC = WORDLESS = "head", "formless", "formless_topic"


class Induced(NamedTuple):
    senses: Labels
    represented: Represented
    is_doubtful: bool = False  # it is split, but may well have one sense


def main_language(uses: Sequence[Use]) -> str:
    return Counter(use.language or ENGLISH for use in uses).most_common(1)[0][0]


class Engine:
    def __init__(self, model: ModelLike = "default") -> None:
        self.space = space_of(model)
        self.model, self._settings = self.space.model, cache(self.space.model.settings)
        self._induction = self._settings("induction.json")

    @cached_property
    def russian(self) -> "Russian":
        from polysem.induction.russian import Russian  # imports gensim

        return Russian(self.space)

    def thresholds(self, language: str) -> Thresholds:
        name = "english.json" if language == ENGLISH else "senses.json"
        return Thresholds.read(self._settings(name))

    def check(self, method: str | None) -> None:
        methods = dict.fromkeys([*self._induction["methods"], HEAD])
        if method is not None and method not in methods:
            raise PolysemError(f"there is no method {method!r}; there are {', '.join(methods)}")

    def locate(
        self,
        word: str,
        texts: Sequence[str],
        hints: Sequence[int | None],
        languages: Sequence[str | None],
    ) -> list[Use]:
        """The word's use in each text. Those without a language are detected together."""
        unknown = [text for text, code in zip(texts, languages, strict=True) if not code]
        detected = detect([word, *unknown]) if unknown else None
        forms = {code: self.space.morphology(code or detected) for code in set(languages)}
        rows = zip(texts, hints, languages, strict=True)
        return [forms[code].locate(text, word, hint) for text, hint, code in rows]

    def induce(
        self,
        uses: Sequence[Use],
        clusters: int | None,
        method: str | None,
        held: Mapping[int, int] | None = None,
        vectors: Vectors | None = None,
    ) -> Induced:
        """`held` gives some uses their senses, counted from 1. Further senses follow those.

        With the uses' sense `vectors`, nothing is encoded: the method is one that needs no more.
        """
        check_size(uses[0].lemma, len(uses))
        found = self.represent(uses, method, vectors)
        word = Clustering(found.vectors, [bool(use.form) for use in uses], found.counts, found.ward)
        rule, is_doubtful = found.rule, False
        if clusters:
            rule = Rule("clusters", clusters, rule.refine)
        elif found.senses is not None:
            rows = np.flatnonzero(word.shaping)
            views = [view[rows] for view in (found.senses, found.gated) if view is not None]
            thresholds = self.thresholds(main_language(uses))
            is_split, is_doubtful = thresholds.verdict(views, forms_of(uses)[rows])
            rule = rule if is_split else Rule("clusters", 1)
        if held:
            return Induced(guided_senses(word, rule, held, clusters, found.ward.refinements), found)
        senses = word.senses(rule)
        return Induced(senses, found, is_doubtful and bool(senses.max() > 1))

    def represent(
        self, uses: Sequence[Use], method: str | None, given: Vectors | None = None
    ) -> Represented:
        self.check(method)
        if given is None and all(use.language == RUSSIAN for use in uses):
            return self.russian.represent(uses, method)
        language = main_language(uses)
        own = self._settings("english.json") if language == ENGLISH else self._induction
        name = method if method in WORDLESS else own.get("for_any_language", HEAD)
        if name == TOPIC != method and (given is not None or not self.space.has_topics):
            name = FORMLESS
        if method and method != name:
            message = f"{method} needs Russian text, so {name_of(language)} gets the method {name}"
            warnings.warn(message, PolysemWarning, stacklevel=1)
        senses = vectors = self.space.vectors(uses, is_kept=True) if given is None else given
        if name != HEAD:
            share, doubt = (self._induction["weights"][key] for key in ("form_share", "form_doubt"))
            vectors = unit(without_forms(senses, forms_of(uses), share, doubt))
        if name == TOPIC:
            shares = self._induction["methods"][TOPIC]
            topics = topics_of(self.space.topic_inputs(uses, is_kept=True))
            vectors = np.hstack(
                [shares[FORMLESS] ** 0.5 * vectors, shares["topic"] ** 0.5 * topics]
            )
        rule = Rule(**(own["rule"] if language == ENGLISH else own.get("rules", {}).get(name, {})))
        ward = WardParams(**own.get("ward", {}))
        return Represented(str(name), vectors, rule, own["counts"], ward, senses)


def engine_of(model: ModelLike) -> Engine:
    """What is made from one `SenseSpace` shares its word vectors too."""
    if not isinstance(model, SenseSpace):
        return Engine(model)
    if model not in _SHARED:
        _SHARED[model] = Engine(model)
    return _SHARED[model]


_SHARED: WeakKeyDictionary[SenseSpace, Engine] = WeakKeyDictionary()
