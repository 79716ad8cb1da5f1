"""Past the paper: how far two uses agree on WordNet's senses, as features for word in context."""

from collections.abc import Sequence
from typing import SupportsFloat

import numpy as np
import torch
from numpy.typing import NDArray

from polysem.dictionaries.wordnet import WordNet
from polysem.papers.dece2s.word_in_context import WicParams
from polysem.senses.candidates import Glosses, Instances
from polysem.senses.head import SenseHead

Chances = NDArray[np.float32]


def agreement(
    first: Chances, second: Chances, supersenses: Sequence[int], floor: float
) -> list[SupportsFloat]:
    """For two distributions over the same senses: the chances of one sense and of one supersense,
    their overlap, the cosine and two distances of their logarithms, and the log of their length.
    """
    logs = np.log(np.stack([first, second]) + floor)
    one, other = logs - logs.mean(1, keepdims=True)
    return [
        first @ second,
        first @ np.equal.outer(supersenses, supersenses) @ second,
        np.sqrt(first * second).sum(),
        one @ other / (np.linalg.norm(one) * np.linalg.norm(other) + 1e-6),
        np.sqrt(np.mean((one - other) ** 2)),
        np.abs(one - other).max(),
        np.log(len(first)),
    ]


@torch.no_grad()
def agreement_features(
    head: SenseHead, uses: Instances, glosses: Glosses, wordnet: WordNet, params: WicParams
) -> NDArray[np.float32]:
    """[pairs, 7], for uses in which each pair's two follow one another."""
    chances: dict[int, Chances] = {}
    for rows in uses.batches():
        found = uses.score(head, glosses, rows).logits.softmax(1).cpu().numpy()
        chances |= zip(rows.tolist(), found, strict=True)
    certain, features = np.ones(1, np.float32), []
    for row in range(0, len(uses.uses), 2):
        files = [wordnet.synset(s.synset).lexicographer_file for s in uses.entry[row].senses] or [0]
        first, second = (chances.get(n, certain)[: len(files)] for n in (row, row + 1))
        features.append(agreement(first, second, files, params.agreement_floor))
    return (np.array(features) * params.agreement_scales).astype(np.float32)
