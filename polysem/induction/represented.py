"""A word's contexts as the vectors that are clustered, by one of the model's methods."""

import warnings
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from polysem.clustering.rules import Rule
from polysem.core.errors import PolysemError, PolysemWarning
from polysem.core.use import Use
from polysem.core.vectors import Vectors, unit
from polysem.induction.views import FORMLESS, HEAD, TOPIC, WORDLESS, Views
from polysem.model.manifest import ClusteringSpec, for_language
from polysem.model.model import Model
from polysem.text.languages import ENGLISH, RUSSIAN, name_of

Attention = list[tuple[list[str], Vectors]]  # each context's tokens, and their weights


@dataclass
class Represented:
    method: str
    vectors: Vectors
    spec: ClusteringSpec
    judged: Vectors | None  # the vectors that may say "one sense"; the paper's methods have none
    attention: Attention | None = None

    @property
    def rule(self) -> Rule:
        return self.spec.rules[self.method]


def main_language(uses: Sequence[Use]) -> str:
    return Counter(use.language or ENGLISH for use in uses).most_common(1)[0][0]


def check_method(model: Model, method: str | None) -> None:
    methods = model.induction.methods
    if method is None or method in methods:
        return
    if method in WORDLESS:
        raise model.lacks(f"method {method}")
    raise PolysemError(f"there is no method {method!r}; there are {', '.join(methods)}")


def represent(views: Views, method: str | None) -> Represented:
    check_method(model := views.model, method)
    if not views.are_given and all(use.language == RUSSIAN for use in views.uses):
        method = method or model.induction.russian
        if method not in WORDLESS:
            return _with_words(model, views, method)
    language = main_language(views.uses)
    spec = for_language(model.induction.languages, language)
    name = method if method and method in WORDLESS else spec.method
    if name == TOPIC != method and not views.has_topics:
        name = FORMLESS
    if method and method != name:
        message = f"{method} needs Russian text, so {name_of(language)} gets the method {name}"
        warnings.warn(message, PolysemWarning, stacklevel=1)
    vectors = views.head if name == HEAD else views.formless
    if name == TOPIC:
        shares, topics = model.induction.methods[TOPIC], unit(views.topic)
        vectors = np.hstack([shares[FORMLESS] ** 0.5 * vectors, shares["topic"] ** 0.5 * topics])
    return Represented(name, vectors, spec, views.formless)


def _with_words(model: Model, views: Views, method: str) -> Represented:
    """Russian has word vectors and a CENTERWORD model, so any method."""
    from polysem.papers.centerword.weights import Weighting  # imports gensim

    spec = for_language(model.induction.languages, RUSSIAN)
    weighting = Weighting.of(**model.induction.methods[method])
    attention = views.attention if weighting.attention else None
    parts = {name: np.ascontiguousarray(getattr(views, name)) for name, _ in weighting.shares}
    bags = model.weigher.bags(views.tokens, attention or _even(views.tokens), parts)
    return Represented(
        method,
        bags.vectors(weighting),
        spec,
        views.formless if spec.rules[method].refine else None,
        list(zip(views.tokens, attention, strict=True)) if attention else None,
    )


def _even(contexts: Sequence[list[str]]) -> list[Vectors]:
    return [np.ones(len(tokens), np.float32) for tokens in contexts]
