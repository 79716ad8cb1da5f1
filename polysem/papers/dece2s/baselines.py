"""Baselines without training. A use that WordNet lacks gets no answer."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping

import numpy as np
import torch
from torch import Tensor
from torch.nn.functional import normalize

from polysem.core.use import Use
from polysem.dictionaries.wordnet import WordNet
from polysem.encoder.states import States
from polysem.heads.inputs import Inputs

BATCH = 4096


def first_sense(uses: Iterable[Use], wordnet: WordNet) -> dict[str, list[str]]:
    return most_frequent(uses, wordnet, Counter())


def most_frequent(
    uses: Iterable[Use], wordnet: WordNet, counts: Counter[str]
) -> dict[str, list[str]]:
    """The commonest sense in training; on a tie, the earlier one in WordNet."""
    candidates = {use.id: [s.key for s in wordnet.senses(use.lemma, use.pos)] for use in uses}
    return {name: [max(keys, key=counts.__getitem__)] for name, keys in candidates.items() if keys}


def centroids(
    uses: Mapping[int, Use], states: States, gold: Mapping[str, list[str]]
) -> dict[str, Tensor]:
    """The direction of the mean state of each sense's uses."""
    sums: dict[str, Tensor] = defaultdict(lambda: torch.zeros(states.targets.shape[-1]))
    for use, state in _with_states(uses, states):
        for key in gold[use.id]:
            sums[key] += state
    return {key: normalize(total, dim=0) for key, total in sums.items()}


def nearest_centroid(
    uses: Mapping[int, Use], states: States, wordnet: WordNet, known: Mapping[str, Tensor]
) -> dict[str, list[str]]:
    """By cosine; the first sense for a lemma that training lacks."""
    answers = first_sense(uses.values(), wordnet)
    for use, state in _with_states(uses, states):
        if seen := [s.key for s in wordnet.senses(use.lemma, use.pos) if s.key in known]:
            answers[use.id] = [seen[(torch.stack([known[key] for key in seen]) @ state).argmax()]]
    return answers


def _with_states(uses: Mapping[int, Use], states: States) -> Iterator[tuple[Use, Tensor]]:
    for rows in np.array_split(np.array(list(uses), np.int64), len(uses) // BATCH + 1):
        targets = Inputs(states, rows, torch.device("cpu")).target()
        yield from zip(map(uses.__getitem__, rows.tolist()), targets, strict=True)
