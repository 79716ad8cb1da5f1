"""A word's contexts as the vectors that are clustered, by one of the model's methods."""

import warnings
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from math import ceil

import numpy as np

from polysem.clustering.rules import Rule
from polysem.core.errors import PolysemError, PolysemWarning
from polysem.core.use import Use
from polysem.core.vectors import Vectors, unit
from polysem.induction.views import FORMLESS, HEAD, TOPIC, WORDLESS, Views
from polysem.model.manifest import ClusteringSpec, for_language
from polysem.model.model import Model
from polysem.text.languages import ENGLISH, RUSSIAN, name_of

RUSSE_CONTEXTS = 150  # the most that one of its words has

Attention = list[tuple[list[str], Vectors]]  # each context's tokens, and their weights


@dataclass
class Represented:
    method: str
    vectors: Vectors
    spec: ClusteringSpec
    judged: list[Vectors]  # the views that may say "one sense"; the paper's methods have none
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


def represent(
    model: Model, uses: Sequence[Use], method: str | None, senses: Vectors | None = None
) -> Represented:
    """With the uses' `senses` at hand, nothing is encoded: the method is one that needs no more."""
    check_method(model, method)
    views = Views(model, uses, senses)
    if senses is None and all(use.language == RUSSIAN for use in uses):
        return _with_words(model, views, method or model.induction.russian)
    language = main_language(uses)
    vectors, spec = views.head, for_language(model.induction.languages, language)
    name = method if method and method in WORDLESS else spec.method
    if name == TOPIC != method and (senses is not None or not model.topic_width):
        name = FORMLESS
    if method and method != name:
        message = f"{method} needs Russian text, so {name_of(language)} gets the method {name}"
        warnings.warn(message, PolysemWarning, stacklevel=1)
    if name != HEAD:
        vectors = unit(views.formless)
    if name == TOPIC:
        shares = model.induction.methods[TOPIC]
        vectors = np.hstack(
            [shares[FORMLESS] ** 0.5 * vectors, shares["topic"] ** 0.5 * views.topic]
        )
    return Represented(name, vectors, spec, [views.head])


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
        [views.head, _gated(model, views)] if spec.rules[method].refine else [],
        list(zip(views.tokens, attention, strict=True)) if attention else None,
    )


def _gated(model: Model, views: Views) -> Vectors:
    """The thresholds' second view, weighed in sets no larger than those that they were fitted on.

    Over thousands of contexts, chi-squared favours the corpus's commonest words, so all the
    contexts look alike.
    """
    from polysem.papers.centerword.weights import Weighting

    count, weighting = len(views.tokens), Weighting.of(**model.induction.gate)
    sets = ceil(count / RUSSE_CONTEXTS)
    gated: dict[int, Vectors] = {}
    for rows in (range(first, count, sets) for first in range(sets)):
        tokens = [views.tokens[n] for n in rows]
        bags = model.weigher.bags(tokens, _even(tokens), {HEAD: views.head[rows]})
        gated.update(zip(rows, bags.vectors(weighting), strict=True))
    return np.array([gated[n] for n in range(count)])


def _even(contexts: Sequence[list[str]]) -> list[Vectors]:
    return [np.ones(len(tokens), np.float32) for tokens in contexts]
