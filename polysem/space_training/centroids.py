"""Moving WordNet's vectors towards the uses that they were trained on."""

import numpy as np
from scipy.sparse import coo_array

from polysem.senses.projection import unit
from polysem.space_training.lessons import Labels
from polysem.space_training.params import SpaceParams
from polysem.space_training.sets import FIRST, Reading
from polysem.space_training.training import Trained


def with_centroids(space: Trained, params: SpaceParams, labels: Labels) -> Trained:
    """A synset with n uses gains `centroids * n / (n + centroid_doubt)` of their mean vector."""
    uses, inputs = labels.parts(Reading.of(FIRST, space.first), params.sets)[0]
    lessons, size = labels.lessons(uses), len(space.table)
    rows, places = lessons.right.nonzero()
    synsets = lessons.candidates[lessons.entry[rows], places]
    shares = params.centroids / (np.bincount(synsets)[synsets] + params.centroid_doubt)
    means = coo_array((shares.astype(np.float32), (synsets, rows)), shape=(size, len(uses)))
    return space._replace(table=unit(space.table + means.tocsr() @ space.first.project(inputs)))
