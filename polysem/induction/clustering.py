"""Ward clustering of one word's context vectors."""

from collections.abc import Sequence

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from scipy.cluster.hierarchy import fcluster, ward


def cut_ward(vectors: NDArray[np.float64], counts: Sequence[int]) -> list[NDArray[np.intp]]:
    """One labelling for each number of clusters. Senses count from 1, as they first occur."""
    if len(vectors) < 2:
        return [np.ones(len(vectors), dtype=np.intp) for _ in counts]
    tree = ward(vectors)
    return [pd.factorize(fcluster(tree, count, "maxclust"))[0] + 1 for count in counts]
