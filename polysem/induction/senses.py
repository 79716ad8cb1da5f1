"""From a word's contexts to its senses. `Inducer` is the public face of this."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from polysem.clustering.rules import Rule
from polysem.clustering.ward import Clustering, Labels, check_size
from polysem.core.use import Use
from polysem.core.vectors import Vectors
from polysem.induction.guided import guided_senses
from polysem.induction.represented import Represented, main_language, represent
from polysem.model.model import Model
from polysem.model.splitting import forms_of


class Induced(NamedTuple):
    senses: Labels
    represented: Represented
    is_doubtful: bool = False  # it is split, but may well have one sense


def induce(
    model: Model,
    uses: Sequence[Use],
    clusters: int | None = None,
    method: str | None = None,
    held: Mapping[int, int] | None = None,
    vectors: Vectors | None = None,
) -> Induced:
    """`held` gives some uses their senses, counted from 1. Further senses follow those.

    `vectors` are the uses' sense vectors, if those are at hand.
    """
    check_size(uses[0].lemma, len(uses))
    found = represent(model, uses, method, vectors)
    spec, rule, is_doubtful = found.spec, found.rule, False
    word = Clustering(found.vectors, [bool(use.form) for use in uses], spec.counts, spec.ward)
    if clusters:
        rule = Rule("clusters", clusters, rule.refine)
    elif found.judged:
        rows = np.flatnonzero(word.shaping)
        views, forms = [view[rows] for view in found.judged], forms_of(uses)[rows]
        is_split, is_doubtful = model.is_split(main_language(uses), views, forms)
        rule = rule if is_split else Rule("clusters", 1)
    if held:
        return Induced(guided_senses(word, rule, held, clusters, spec.ward.refinements), found)
    senses = word.senses(rule)
    return Induced(senses, found, is_doubtful and bool(senses.max() > 1))
