"""SemCor's train and dev parts."""

from collections import defaultdict
from collections.abc import Iterable

import numpy as np
from pydantic import Field, NonNegativeInt

from polysem.params import Section


class SplitParams(Section):
    section = "split"
    dev_share: float = Field(gt=0, le=0.5)
    seed: NonNegativeInt


def dev_instances(ids: Iterable[str], params: SplitParams) -> set[str]:
    """Whole sentences, the same share of each document: half of them have only verbs tagged."""
    documents: dict[str, dict[str, list[str]]] = defaultdict(lambda: defaultdict(list))
    for name in ids:
        document, sentence, _ = name.split(".")
        documents[document][sentence].append(name)
    rng = np.random.default_rng(params.seed)
    shuffled = [d[s] for d in documents.values() for s in rng.permutation(list(d))]
    picks = np.arange(0, len(shuffled), 1 / params.dev_share).astype(int)
    return {name for pick in picks for name in shuffled[pick]}
