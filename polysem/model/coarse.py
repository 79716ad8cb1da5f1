"""Coarse senses: the groups of an entry's senses that people do not tell apart."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray
from scipy import cluster, spatial  # each loads when first used

from polysem.dictionaries.sense import Sense
from polysem.model.evidence import Evidence
from polysem.model.manifest import CoarseSpec

NEVER = 1e6  # a distance that no average brings under a threshold


def coarse_groups(entry: Sequence[Sense], evidence: Evidence, spec: CoarseSpec | None) -> list[int]:
    """For each sense, the place of the first one of its group.

    Average-link clustering of the definitions' vectors, within what the dictionary allows.
    """
    families = [(s.family, s.word, s.pos, s.is_name, s.source) for s in entry]
    kin = [x if x[0] else n for n, x in enumerate(families)]
    if spec is None or len(set(kin)) == len(entry):
        return list(range(len(entry)))
    senses, topics = (view[0] @ view[0].T for view in evidence.views[:2])
    likeness = (1 - spec.topic) * senses + spec.topic * topics
    # Two tools or two dishes are near in the space, and are still two things.
    things = [s.supersense if s.supersense in spec.things else n for n, s in enumerate(entry)]
    parents = [sense.parent or n for n, sense in enumerate(entry)]
    distances = (1 - likeness + spec.structure * (_same(things) * 1 - _same(parents))).clip(min=0)
    condensed = spatial.distance.squareform(np.where(_same(kin), distances, NEVER), checks=False)
    least = spec.stored if evidence.is_stored.all() else spec.text
    labels = cluster.hierarchy.fcluster(cluster.hierarchy.average(condensed), 1 - least, "distance")
    return list((labels[:, None] == labels).argmax(1).tolist())


def _same(values: Sequence[object]) -> NDArray[np.bool_]:
    places: dict[object, int] = {}
    firsts = np.array([places.setdefault(value, n) for n, value in enumerate(values)])
    return firsts[:, None] == firsts
