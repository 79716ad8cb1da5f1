"""Ward clustering of one word's context vectors."""

from collections.abc import Sequence

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from scipy.cluster.hierarchy import fcluster, ward

from polysem.errors import PolysemError

MAX_CONTEXTS = 20_000  # of one word: Ward's memory grows with their square


def check_size(word: str, contexts: int) -> None:
    if contexts > MAX_CONTEXTS:
        raise PolysemError(f"{word} has {contexts:,} contexts, over the limit of {MAX_CONTEXTS:,}")


def cut_ward(vectors: NDArray[np.float64], counts: Sequence[int]) -> list[NDArray[np.intp]]:
    """One labelling for each number of clusters. Senses count from 1, as they first occur."""
    if len(vectors) < 2:
        return [np.ones(len(vectors), dtype=np.intp) for _ in counts]
    tree = ward(vectors)
    return [pd.factorize(fcluster(tree, count, "maxclust"))[0] + 1 for count in counts]


def calinski_harabasz(vectors: NDArray[np.float64], labels: NDArray[np.intp]) -> float:
    """Equal to scikit-learn's, but quick enough for a grid search, and 0 where it is undefined."""
    members = labels == np.unique(labels)[:, None]  # [clusters, contexts]
    if not 1 < len(members) < len(vectors):
        return 0.0
    centred = vectors - vectors.mean(0)
    between = (((members @ centred) ** 2).sum(1) / members.sum(1)).sum()
    within = max((centred**2).sum() - between, 1e-12)
    return float(between / within * (len(vectors) - len(members)) / (len(members) - 1))


def choose_count(
    vectors: NDArray[np.float64], labellings: Sequence[NDArray[np.intp]]
) -> NDArray[np.intp]:
    return max(labellings, key=lambda labels: calinski_harabasz(vectors, labels))
