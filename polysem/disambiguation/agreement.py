"""How far two uses of a word agree on its WordNet senses: features for word in context."""

from collections.abc import Sequence
from typing import SupportsFloat

import numpy as np
import torch
from numpy.typing import NDArray

from polysem.disambiguation.candidates import Glosses, Instances
from polysem.formats.wordnet import WordNet
from polysem.heads.base import SenseHead

FLOOR = 1e-4  # added to each probability, so that no hopeless sense rules the logarithms
SCALES = [10, 10, 10, 10, 3, 2, 3]  # to a like spread, which the penalty all but spares

Chances = NDArray[np.float32]


def agreement(first: Chances, second: Chances, supersenses: Sequence[int]) -> list[SupportsFloat]:
    """For two distributions over the same senses: the chances of one sense and of one supersense,
    their overlap, the cosine and two distances of their logarithms, and the log of their length.
    """
    logs = np.log(np.stack([first, second]) + FLOOR)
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
    head: SenseHead, uses: Instances, glosses: Glosses, wordnet: WordNet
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
        features.append(agreement(first, second, files))
    return (np.array(features) * SCALES).astype(np.float32)
