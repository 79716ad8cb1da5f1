"""Senses where the user has labelled some of the uses: those stay, and guide the rest."""

from collections.abc import Mapping

import numpy as np
import pandas as pd

from polysem.clustering.rules import Rule
from polysem.clustering.ward import Clustering, Labels
from polysem.induction.views import Views

FINER_CUTS = 50  # that are tried, to find the senses that a given number leaves to find


def guided_senses(
    views: Views, word: Clustering, clusters: Labels, held: Mapping[int, int], count: int | None
) -> Labels:
    """`held` maps rows to senses from 1. A cluster without a held row is a further sense.

    With `count`, the largest such clusters make up that many senses.
    """
    rows, senses = np.array(list(held)), np.array(list(held.values()))
    named = senses.max()
    for finer in range(1, FINER_CUTS + 1):
        sizes = np.bincount(clusters)
        sizes[clusters[rows]] = 0
        if not count or np.count_nonzero(sizes) >= count - named:
            break
        clusters = word.senses(Rule("clusters", count + finer, True))
    further = np.argsort(-sizes, kind="stable")[: np.count_nonzero(sizes)]
    further = further[: count - named] if count else further

    # A cluster is shared among the senses of its held rows, and has no vote unless that is one.
    owners = np.zeros((clusters.max() + 1, named + len(further)))
    owners[clusters[rows], senses - 1] = owners[further, named + np.arange(len(further))] = 1
    options = np.where(owners.any(1, keepdims=True), owners, 1)[clusters]
    labels, kind = dict(zip(rows, senses - 1, strict=True)), views.model.classifier.clusters
    chances, voters = views.classifier.chances, word.shaping & (options.sum(1) == 1)
    first = (chances(options, labels, kind, voters) * options).argmax(1)
    found = chances(np.eye(owners.shape[1])[first], labels, kind, word.shaping).argmax(1) + 1
    if len(set(found)) < len(set(first)):  # no sense is lost
        found = first + 1
    found[found > named] = pd.factorize(found[found > named])[0] + named + 1
    return found
