"""Training the CENTERWORD model until its dev accuracy stops rising."""

from pathlib import Path

import numpy as np
import pandas as pd
import torch
from pydantic import PositiveFloat, PositiveInt
from torch import Tensor
from torch.nn.functional import cross_entropy

from polysem.core.batching import by_length
from polysem.core.params import Share
from polysem.encoder.hardware import HardwareParams
from polysem.encoder.linear import accelerate
from polysem.papers.centerword.examples import Examples, Rows, read_targets
from polysem.papers.centerword.model import BATCH_PIECES, CenterwordModel
from polysem.papers.centerword.transformer import TransformerParams
from polysem.training.checkpoint import Point
from polysem.training.loop import Task, TrainingParams

CONTEXTS, PIECES = Path("data/contexts.parquet"), Path("models/pieces.model")


class LmParams(TrainingParams):
    section = "lm"
    max_steps: PositiveInt
    check_every: PositiveInt
    label_smoothing: Share
    embedding_learning_rate: PositiveFloat | None  # the others', if there is none
    zero_start: bool
    per_word: PositiveInt | None  # contexts in an epoch, which each epoch draws anew


def new_model(
    size: TransformerParams, params: LmParams, contexts: Path = CONTEXTS, limit: int | None = None
) -> tuple[CenterwordModel, Examples]:
    """An untrained model on the project's device, and its contexts: `limit` for training."""
    hardware = HardwareParams.load()
    torch.manual_seed(params.seed)
    model = CenterwordModel.new(size, PIECES, read_targets(contexts))
    if params.zero_start:
        model.network.start_as_mean()
    accelerate(model.network.to(hardware.torch_device()), hardware.matmul, frozen=False)
    return model, Examples(contexts, model.pieces, model.targets, limit)


def guessing_task(
    name: str, model: CenterwordModel, examples: Examples, params: LmParams, revision: int
) -> Task:
    lengths, train, dev = examples.lengths, examples.train, examples.dev

    def logits(rows: Rows) -> Tensor:
        return model.network(model.pad([examples.pieces(row) for row in rows])).logits.cpu()

    def words(rows: Rows) -> Tensor:
        return torch.from_numpy(examples.words[rows]).long()

    def epoch(rng: np.random.Generator) -> list[Rows]:
        rows = rng.permutation(train)
        if params.per_word:
            rows = rows[pd.Series(rows).groupby(examples.words[rows]).cumcount() < params.per_word]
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

    pieces = model.pieces.serialized_model_proto().hex()
    inputs = model.network.params, pieces, examples.path, train
    steps, every = params.max_steps, params.check_every
    rates = {"embedding": params.embedding_learning_rate or params.learning_rate}
    return Task(name, inputs, model.network, epoch, loss, check, steps, every, rates, revision)
