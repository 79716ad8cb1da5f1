"""What the training of all heads shares: its params, and the batches of an epoch."""

import numpy as np
from pydantic import PositiveInt

from polysem.heads.candidates import Candidates
from polysem.heads.inputs import Rows
from polysem.heads.network import HeadSize
from polysem.training.loop import TrainingParams


class HeadParams(TrainingParams, HeadSize):
    epochs: PositiveInt
    per_lemma: PositiveInt  # uses in an epoch, at most
    run: PositiveInt  # so many uses of a lemma stay together in a batch, and share its definitions
    sample: PositiveInt  # uses from which a head measures its inputs' mean and deviation

    def size(self) -> HeadSize:
        return HeadSize(**self.model_dump(include=set(HeadSize.model_fields)))


def lemma_batches(train: Candidates, params: HeadParams, rng: np.random.Generator) -> list[Rows]:
    """One epoch, with each lemma's uses capped and cut into runs."""
    capped = [rng.permutation(rows)[: params.per_lemma] for rows in train.by_entry]
    runs = [rows[n : n + params.run] for rows in capped for n in range(0, len(rows), params.run)]
    shuffled = np.concatenate([runs[n] for n in rng.permutation(len(runs))])
    return np.array_split(shuffled, max(len(shuffled) // params.batch_size, 1))
