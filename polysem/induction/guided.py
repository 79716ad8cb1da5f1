"""Senses where the user has labelled some of the uses: those stay, and guide the rest."""

from collections.abc import Mapping

import numpy as np
import pandas as pd

from polysem.clustering.rules import Rule
from polysem.clustering.ward import Clustering, Labels, Vectors

FINER_CUTS = 50  # that are tried, to find the senses that a given number leaves to find


def guided_senses(
    word: Clustering, rule: Rule, held: Mapping[int, int], count: int | None, refinements: int
) -> Labels:
    """`held` maps rows to senses from 1. A cluster without a held row is a further sense.

    With `count`, the largest such clusters make up that many senses.
    """
    rows, senses = np.array(list(held)), np.array(list(held.values()))
    clusters, named = word.senses(rule), senses.max()
    for finer in range(1, FINER_CUTS + 1):
        sizes = np.bincount(clusters)
        sizes[clusters[rows]] = 0
        if not count or np.count_nonzero(sizes) >= count - named:
            break
        clusters = word.senses(Rule("clusters", count + finer, rule.refine))
    further = np.argsort(-sizes, kind="stable")[: np.count_nonzero(sizes)]

    seeds = np.zeros(len(clusters), dtype=np.intp)  # 0 where the sense is open
    for number, cluster in enumerate(further[: count - named] if count else further, named + 1):
        seeds[clusters == cluster] = number
    for cluster in np.unique(clusters[rows]):
        if len(inside := np.unique(senses[clusters[rows] == cluster])) == 1:
            seeds[clusters == cluster] = inside[0]
    seeds[~word.shaping], seeds[rows] = 0, senses
    labels = np.where(seeds > 0, seeds, _likest(word.vectors, seeds))
    for _ in range(refinements):
        moved = _likest(word.vectors, labels * (word.shaping | (seeds > 0)))
        moved[rows] = senses
        if (moved == labels).all() or len(set(moved)) < len(set(labels)):
            break
        labels = moved
    labels[labels > named] = pd.factorize(labels[labels > named])[0] + named + 1
    return labels


def _likest(vectors: Vectors, labels: Labels) -> Labels:
    """By the cosine with each sense's centre: by distance, a sense of few uses would lose."""
    names = np.unique(labels[labels > 0])
    centres = (labels == names[:, None]) @ vectors
    lengths = np.linalg.norm(centres, axis=1).clip(min=1e-9)
    return names[(vectors @ centres.T / lengths).argmax(1)]
