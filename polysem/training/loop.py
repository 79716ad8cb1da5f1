"""The one training loop: a schedule, dev checks, early stopping, checkpoints and progress."""

import sys
from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from pathlib import Path
from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray
from pydantic import Field, NonNegativeFloat, NonNegativeInt, PositiveFloat, PositiveInt
from torch import Tensor, nn

from polysem.core import processes
from polysem.core.errors import PolysemError
from polysem.core.files import write_json
from polysem.core.keys import content_key, source_of
from polysem.core.params import Section, Share
from polysem.core.passes import Pace
from polysem.core.progress import progress
from polysem.training.checkpoint import Checkpoint, Point
from polysem.training.tracking import live_curve

Batch = NDArray[np.int64]  # examples along its first axis
Listener = Callable[[Point], None]


class TrainingParams(Section):
    """What the sections of all trained models have in common."""

    batch_size: PositiveInt
    parts: PositiveInt = 1  # of a batch, which processes share out; their gradients are summed
    learning_rate: PositiveFloat
    weight_decay: NonNegativeFloat
    warmup: Share
    patience: PositiveInt
    seed: NonNegativeInt
    betas: list[Share] = Field(default=[0.9, 0.98], min_length=2, max_length=2)
    clip: PositiveFloat = 1.0  # the gradient's greatest length


@dataclass
class Task:
    name: str
    inputs: Any  # what else decides the result: the data and the network's settings
    network: nn.Module
    epoch: Callable[[np.random.Generator], Sequence[Batch]]  # as many batches each time
    loss: Callable[[Batch], Tensor]  # a mean over the batch
    check: Callable[[], Point]  # dev figures, of which the first is maximised
    steps: int
    check_every: int
    rates: Mapping[str, float] = field(default_factory=dict)  # of children that have their own
    revision: int | None = None  # stands in for the code of a costly task

    def code(self) -> list[Path]:
        """The packages of the network's layers, of the loss and the batches, and of this loop."""
        layers = (type(layer) for layer in self.network.modules())
        ours = [layer for layer in layers if layer.__module__.startswith("polysem.")]
        return source_of(*ours, self.loss, self.epoch, Task)

    def key(self, params: TrainingParams) -> str:
        """Names the checkpoint. The weights are the first ones, so ask before training."""
        weights, code = self.network.state_dict(), self.revision or self.code()
        return content_key(self.inputs, params, weights, self.steps, self.check_every, code)


def train(
    task: Task, params: TrainingParams, metrics: Path | None = None
) -> tuple[list[Point], Point]:
    """`fit` with a live curve in MLflow. The curve and the best check also go into `metrics`."""
    with live_curve(task.name) as listener:
        curve, best = fit(task, params, listener)
    if metrics and processes.is_first():
        write_json(metrics / f"curves/{task.name}.json", curve)
        write_json(metrics / f"training/{task.name}.json", best)
    return curve, best


def fit(task: Task, params: TrainingParams, listener: Listener) -> tuple[list[Point], Point]:
    """Leave the network at its best dev check. Return the curve and that check.

    Batches and dropout follow from the seed, the step and the part. So a resumed run equals an
    unbroken one, and several processes give what one gives.
    """
    network, betas = task.network, (params.betas[0], params.betas[1])
    groups: dict[float, list[nn.Parameter]] = defaultdict(list)
    for name, weights in network.named_parameters():
        groups[task.rates.get(name.partition(".")[0], params.learning_rate)].append(weights)
    optimizer = torch.optim.AdamW(
        [{"params": group} for group in groups.values()],
        betas=betas,
        weight_decay=params.weight_decay,
        fused=True,
    )
    state = Checkpoint(f"{task.name}-{task.key(params)}", network, optimizer)
    _check_processes(state, params)
    for point in state.curve:
        listener(point)

    @lru_cache(maxsize=1)
    def epoch(number: int) -> Sequence[Batch]:
        return task.epoch(np.random.default_rng([params.seed, number]))

    per_epoch, pace = len(epoch(0)), Pace()
    with progress(f"train {task.name}", total=task.steps, initial=state.step, unit="step") as bar:
        while state.step < task.steps and state.checks_since_best < params.patience:
            for peak, group in zip(groups, optimizer.param_groups, strict=True):
                group["lr"] = peak * rate(state.step, task.steps, params.warmup)
            network.train()
            optimizer.zero_grad()
            batch = epoch(state.step // per_epoch)[state.step % per_epoch]
            loss = _backward(task, batch, params.parts, params.seed * 1_000_003 + state.step)
            if not np.isfinite(loss):
                raise PolysemError(f"{task.name} diverged: lower {params.section}.learning_rate")
            nn.utils.clip_grad_norm_(network.parameters(), params.clip)
            optimizer.step()
            state.step += 1
            state.losses.append(loss)
            bar.update()
            if state.step % task.check_every == 0 or state.step == task.steps:
                network.eval()
                with torch.no_grad():
                    figures = processes.gather(task.check() if processes.is_first() else None)[0]
                bar.set_postfix(figures, refresh=False)
                listener(state.record(figures))
            if pace.is_due:
                with pace.saving():
                    state.save()
    state.save()
    network.load_state_dict(state.best_weights)
    network.eval()
    return state.curve, state.curve[state.best]


def _backward(task: Task, batch: Batch, parts: int, seed: int) -> float:
    """Leave the whole batch's gradient in every process, and return its loss."""
    total, cut = 0.0, np.array_split(batch, min(parts, len(batch)))
    for number in range(processes.rank(), len(cut), processes.count()):
        torch.manual_seed(seed + number * 100_000_007)
        loss = task.loss(cut[number]) * (len(cut[number]) / len(batch))
        loss.backward()
        total += loss.item()
    processes.sum_gradients(task.network.parameters())
    return float(sum(processes.gather(total)))


def _check_processes(state: Checkpoint, params: TrainingParams) -> None:
    if len(set(processes.gather(state.step))) > 1:
        raise PolysemError("the machines have different checkpoints: share POLYSEM_CACHE")
    if params.parts < processes.count() and processes.is_first():
        print(
            f"warning: {params.section}.parts is {params.parts}, so only that many of the "
            f"{processes.count()} processes have work",
            file=sys.stderr,
        )


def rate(step: int, steps: int, warmup: float) -> float:
    """A linear rise over the share `warmup` of the steps, then a linear fall."""
    rise = max(warmup * steps, 1)
    return min((step + 1) / rise, (steps - step) / max(steps - rise, 1), 1)
