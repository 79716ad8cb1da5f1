"""The one training loop: a schedule, dev checks, early stopping, checkpoints and progress."""

import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Generic, TypeVar

import numpy as np
import torch
from pydantic import NonNegativeFloat, NonNegativeInt, PositiveFloat, PositiveInt
from torch import Tensor, nn

from polysem.errors import PolysemError
from polysem.params import Section, Share
from polysem.progress import progress
from polysem.training.checkpoint import Checkpoint, Point

Batch = TypeVar("Batch")
Listener = Callable[[Point], None]

SAVE_SECONDS = 45


class TrainingParams(Section):
    """What the sections of all trained models have in common."""

    batch_size: PositiveInt
    learning_rate: PositiveFloat
    weight_decay: NonNegativeFloat
    warmup: Share
    patience: PositiveInt
    seed: NonNegativeInt


@dataclass
class Task(Generic[Batch]):
    name: str
    key: str  # stands for all that decides the result, and names the checkpoint
    network: nn.Module
    epoch: Callable[[np.random.Generator], Sequence[Batch]]  # as many batches each time
    loss: Callable[[Batch], Tensor]
    check: Callable[[], Point]  # dev figures, of which the first is maximised
    steps: int
    check_every: int


def fit(task: Task[Batch], params: TrainingParams, listener: Listener) -> tuple[list[Point], Point]:
    """Leave the network at its best dev check. Return the curve and that check.

    Batches and dropout follow from the seed and the step, so a resumed run equals an unbroken one.
    """
    network = task.network
    optimizer = torch.optim.AdamW(
        network.parameters(), betas=(0.9, 0.98), weight_decay=params.weight_decay, fused=True
    )
    state = Checkpoint(f"{task.name}-{task.key}", network, optimizer)
    for point in state.curve:
        listener(point)

    @lru_cache(maxsize=1)
    def epoch(number: int) -> Sequence[Batch]:
        return task.epoch(np.random.default_rng([params.seed, number]))

    per_epoch, saved = len(epoch(0)), time.monotonic()
    with progress(f"train {task.name}", total=task.steps, initial=state.step, unit="step") as bar:
        while state.step < task.steps and state.checks_since_best < params.patience:
            torch.manual_seed(params.seed * 1_000_003 + state.step)
            for group in optimizer.param_groups:
                group["lr"] = params.learning_rate * rate(state.step, task.steps, params.warmup)
            network.train()
            loss = task.loss(epoch(state.step // per_epoch)[state.step % per_epoch])
            if not loss.isfinite():
                raise PolysemError(f"{task.name} diverged: lower {params.section}.learning_rate")
            optimizer.zero_grad()
            loss.backward()
            nn.utils.clip_grad_norm_(network.parameters(), 1.0)
            optimizer.step()
            state.step += 1
            state.losses.append(loss.item())
            bar.update()
            if state.step % task.check_every == 0 or state.step == task.steps:
                network.eval()
                with torch.no_grad():
                    figures = task.check()
                bar.set_postfix(figures, refresh=False)
                listener(state.record(figures))
            if time.monotonic() - saved > SAVE_SECONDS:
                state.save()
                saved = time.monotonic()
    state.save()
    network.load_state_dict(state.best_weights)
    network.eval()
    return state.curve, state.curve[state.best]


def rate(step: int, steps: int, warmup: float) -> float:
    """A linear rise over the share `warmup` of the steps, then a linear fall."""
    rise = max(warmup * steps, 1)
    return min((step + 1) / rise, (steps - step) / max(steps - rise, 1), 1)
