"""The state of a training run, kept in the cache as one safetensors file."""

import json
import statistics
from collections import defaultdict

import torch
from torch import Tensor, nn

from polysem.core import cache
from polysem.core.processes import is_first

Point = dict[str, float]


class Checkpoint:
    """Restores the network and the optimizer if the cache has a sound file of this name."""

    def __init__(self, name: str, network: nn.Module, optimizer: torch.optim.Optimizer) -> None:
        self.path = cache.entry("checkpoints", name)
        self.network, self.optimizer = network, optimizer
        self.step, self.best = 0, -1
        self.curve: list[Point] = []
        self.losses: list[float] = []  # since the last check
        self.best_weights: dict[str, Tensor] = {}
        self._restore()

    @property
    def checks_since_best(self) -> int:
        return len(self.curve) - 1 - self.best

    def record(self, figures: Point) -> Point:
        """Add a dev check to the curve, and keep the weights if its first figure is the best."""
        point = {"step": self.step, "train_loss": statistics.fmean(self.losses), **figures}
        point = {name: round(value, 4) for name, value in point.items()}
        goal = next(iter(figures))
        if not self.curve or point[goal] > self.curve[self.best][goal]:
            self.best = len(self.curve)
            self.best_weights = {k: v.clone() for k, v in self.network.state_dict().items()}
        self.curve.append(point)
        self.losses = []
        return point

    def save(self) -> None:
        if not is_first():
            return
        moments = self.optimizer.state_dict()["state"]
        groups = {"now": self.network.state_dict(), "best": self.best_weights, **moments}
        arrays = {
            f"{name}/{key}": tensor.cpu().contiguous().numpy()
            for name, group in groups.items()
            for key, tensor in group.items()
        }
        counters = json.dumps([self.step, self.best, self.curve, self.losses])
        cache.write(self.path, arrays, {"counters": counters})

    def _restore(self) -> None:
        if not (kept := cache.read(self.path)):
            return
        groups: dict[str, dict[str, Tensor]] = defaultdict(dict)
        for name, array in kept[0].items():
            group, _, key = name.partition("/")
            groups[group][key] = torch.tensor(array)
        self.step, self.best, self.curve, self.losses = json.loads(kept[1]["counters"])
        self.network.load_state_dict(groups.pop("now"))
        self.best_weights = groups.pop("best", {})
        moments = {int(number): group for number, group in groups.items()}
        self.optimizer.load_state_dict({**self.optimizer.state_dict(), "state": moments})
