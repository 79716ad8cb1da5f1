"""Systems without training."""

from collections import Counter, defaultdict
from collections.abc import Mapping

import numpy as np
import torch
from torch import Tensor
from torch.nn.functional import normalize

from polysem.senses.candidates import Instances
from polysem.senses.inputs import Inputs


def first_sense(instances: Instances) -> dict[str, list[str]]:
    return instances.answers([])


def most_frequent(instances: Instances, counts: Counter[str]) -> dict[str, list[str]]:
    """The commonest sense in training; on a tie, the earlier one in WordNet."""
    return instances.answers(
        (row, int(np.argmax([counts[sense.key] for sense in entry.senses])))
        for entry in instances.ambiguous
        for row in entry.rows
    )


def centroids(train: Instances, gold: Mapping[str, list[str]]) -> dict[str, Tensor]:
    """The direction of the mean state of each sense's uses."""
    sums: dict[str, Tensor] = defaultdict(lambda: torch.zeros(train.states.targets.shape[-1]))
    for rows in train.batches():
        for row, state in zip(
            rows, Inputs(train.states, rows, torch.device("cpu")).target(), strict=True
        ):
            for key in gold[train.uses[row].id]:
                sums[key] += state
    return {key: normalize(total, dim=0) for key, total in sums.items()}


def nearest_centroid(instances: Instances, known: Mapping[str, Tensor]) -> dict[str, list[str]]:
    """By cosine; the first sense for a lemma that training lacks."""
    choices: list[tuple[int, int]] = []
    for entry in instances.ambiguous:
        if seen := [n for n, sense in enumerate(entry.senses) if sense.key in known]:
            states = Inputs(instances.states, np.array(entry.rows), torch.device("cpu")).target()
            nearest = (states @ torch.stack([known[entry.senses[n].key] for n in seen]).T).argmax(1)
            choices += zip(entry.rows, (seen[n] for n in nearest), strict=True)
    return instances.answers(choices)
