"""Training the CENTERWORD model until its dev accuracy stops rising."""

import numpy as np
import pandas as pd
import torch
from numpy.typing import NDArray
from pydantic import PositiveInt
from torch import Tensor
from torch.nn.functional import cross_entropy

from polysem.encoder.batching import by_length
from polysem.induction.centerword import BATCH_PIECES, CenterwordModel
from polysem.params import Share
from polysem.training.checkpoint import Point
from polysem.training.loop import Task, TrainingParams

Rows = NDArray[np.int64]


class LmParams(TrainingParams):
    section = "lm"
    max_steps: PositiveInt
    check_every: PositiveInt
    label_smoothing: Share


def guessing_task(
    model: CenterwordModel, contexts: pd.DataFrame, params: LmParams, key: str
) -> Task[Rows]:
    pieces = model.pieces.encode(contexts["context"].tolist())
    lengths = np.array([len(row) for row in pieces])
    words = torch.tensor(pd.Index(model.targets).get_indexer(pd.Index(contexts["word"])))
    train, dev = np.flatnonzero(~contexts["dev"]), np.flatnonzero(contexts["dev"])

    def logits(rows: Rows) -> Tensor:
        return model.network(model.pad([pieces[row] for row in rows])).logits.cpu()

    def epoch(rng: np.random.Generator) -> list[Rows]:
        rows = rng.permutation(train)
        rows = rows[np.argsort(lengths[rows], kind="stable")]  # so that batches need no padding
        batches = np.array_split(rows, max(len(rows) // params.batch_size, 1))
        return [batches[n] for n in rng.permutation(len(batches))]

    def loss(rows: Rows) -> Tensor:
        return cross_entropy(logits(rows), words[rows], label_smoothing=params.label_smoothing)

    def check() -> Point:
        batches = [dev[batch] for batch in by_length(lengths[dev].tolist(), BATCH_PIECES)]
        scores, gold = torch.cat([logits(rows) for rows in batches]), words[np.concatenate(batches)]
        return {
            "dev_accuracy": 100 * (scores.argmax(1) == gold).double().mean().item(),
            "dev_loss": cross_entropy(scores, gold).item(),
        }

    return Task("lm", key, model.network, epoch, loss, check, params.max_steps, params.check_every)


def commonest_accuracy(contexts: pd.DataFrame) -> float:
    """Dev accuracy, in percent, of always guessing the commonest target of the training part."""
    commonest = contexts["word"][~contexts["dev"]].mode()[0]
    return 100 * float((contexts["word"][contexts["dev"]] == commonest).mean())
