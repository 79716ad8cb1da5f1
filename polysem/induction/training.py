"""Training the CENTERWORD model until its dev accuracy stops rising."""

import numpy as np
import torch
from pydantic import PositiveInt
from torch import Tensor
from torch.nn.functional import cross_entropy

from polysem.batching import by_length
from polysem.induction.centerword import BATCH_PIECES, CenterwordModel
from polysem.induction.examples import Examples, Rows
from polysem.params import Share
from polysem.training.checkpoint import Point
from polysem.training.loop import Task, TrainingParams


class LmParams(TrainingParams):
    section = "lm"
    max_steps: PositiveInt
    check_every: PositiveInt
    label_smoothing: Share


def guessing_task(model: CenterwordModel, examples: Examples, params: LmParams, key: str) -> Task:
    lengths, train, dev = examples.lengths, examples.train, examples.dev

    def logits(rows: Rows) -> Tensor:
        return model.network(model.pad([examples.pieces(row) for row in rows])).logits.cpu()

    def words(rows: Rows) -> Tensor:
        return torch.from_numpy(examples.words[rows]).long()

    def epoch(rng: np.random.Generator) -> list[Rows]:
        rows = rng.permutation(train)
        rows = rows[np.argsort(lengths[rows], kind="stable")]  # so that batches need no padding
        batches = np.array_split(rows, max(len(rows) // params.batch_size, 1))
        return [batches[n] for n in rng.permutation(len(batches))]

    def loss(rows: Rows) -> Tensor:
        return cross_entropy(logits(rows), words(rows), label_smoothing=params.label_smoothing)

    def check() -> Point:
        batches = [dev[batch] for batch in by_length(lengths[dev].tolist(), BATCH_PIECES)]
        scores, gold = torch.cat([logits(rows) for rows in batches]), words(np.concatenate(batches))
        return {
            "dev_accuracy": 100 * (scores.argmax(1) == gold).double().mean().item(),
            "dev_loss": cross_entropy(scores, gold).item(),
        }

    return Task("lm", key, model.network, epoch, loss, check, params.max_steps, params.check_every)
