"""From a word's contexts to its senses. `Inducer` is the public face of this."""

from collections.abc import Mapping
from functools import partial
from typing import NamedTuple

from polysem.clustering.rules import Rule
from polysem.clustering.ward import Clustering, Labels, check_size
from polysem.core.arguments import COARSE, Grain
from polysem.induction.grain import Grains, find_grains
from polysem.induction.guided import guided_senses
from polysem.induction.represented import Represented, main_language, represent
from polysem.induction.views import Views


class Induced(NamedTuple):
    senses: Labels
    represented: Represented
    is_doubtful: bool = False  # it is split, but may well have one sense
    finer: Labels | None = None  # the clusters of the fine grain, which lie inside the senses


def induce(
    views: Views,
    clusters: int | None = None,
    method: str | None = None,
    held: Mapping[int, int] | None = None,
    grain: Grain = COARSE,
) -> Induced:
    """`held` gives some uses their senses, counted from 1. Further senses follow those."""
    model, uses = views.model, views.uses
    check_size(uses[0].lemma, len(uses))
    found = represent(views, method)
    spec, rule = found.spec, found.rule
    word = Clustering(found.vectors, [bool(use.form) for use in uses], spec.counts, spec.ward)
    if clusters or found.judged is None or spec.splitter is None:
        senses = word.senses(Rule("clusters", clusters, rule.refine) if clusters else rule)
        grains = Grains(senses, senses, False)
    else:
        chance = partial(model.split_chance, main_language(uses))
        grains = find_grains(found, word, spec.splitter, chance)
    senses = grains.coarse if grain == COARSE else grains.fine
    if held:
        return Induced(guided_senses(views, word, senses, held, clusters), found)
    if grain == COARSE:
        return Induced(senses, found, grains.is_doubtful, grains.fine)
    is_doubtful = grains.is_doubtful or bool(senses.max() > grains.coarse.max() == 1)
    return Induced(senses, found, is_doubtful)
