"""Faster matrix products for AMD processors, on which torch's MKL runs at up to half speed.

Frozen layers go through NumPy's OpenBLAS, one thread a batch. Trained layers go through oneDNN,
which shares torch's threads.
"""

from pathlib import Path
from typing import Any, Literal

import torch
from torch import Tensor, nn

from polysem.encoder.operators import is_tested_torch

Backend = Literal["auto", "fast", "plain"]


def is_fast(backend: Backend, device: str) -> bool:
    """`auto` goes by the processor, never by a timing, so that runs repeat."""
    if backend == "plain" or device != "cpu" or not hasattr(torch.ops.mkldnn, "_linear_pointwise"):
        return False
    info = Path("/proc/cpuinfo")
    return backend == "fast" or (info.exists() and "AuthenticAMD" in info.read_text())


def _product(x: Tensor, weight: Tensor, bias: Tensor | None = None) -> Tensor:
    """`x @ weight.T + bias`."""
    return torch.ops.mkldnn._linear_pointwise(x, weight, bias, "none", [], "")


class _FrozenLinear(nn.Module):
    def __init__(self, layer: nn.Linear) -> None:
        super().__init__()
        self.weight, self.bias = layer.weight.requires_grad_(False), layer.bias

    def forward(self, x: Tensor) -> Tensor:
        rows = torch.from_numpy(x.reshape(-1, x.shape[-1]).numpy() @ self.weight.numpy().T)
        return (rows if self.bias is None else rows.add_(self.bias)).view(*x.shape[:-1], -1)


class _Product(torch.autograd.Function):
    @staticmethod
    def forward(ctx: Any, x: Tensor, weight: Tensor, bias: Tensor | None) -> Tensor:
        ctx.save_for_backward(x, weight)
        return _product(x, weight, bias)

    @staticmethod
    def backward(ctx: Any, *grads: Tensor) -> tuple[Tensor | None, Tensor, Tensor | None]:
        x, weight = ctx.saved_tensors
        grad = grads[0].contiguous()
        needs_x, _, needs_bias = ctx.needs_input_grad
        narrow, wide = sorted((grad, x), key=lambda t: t.shape[1])
        # oneDNN copies its first argument to transpose it: give it the smaller one.
        outer = _product(narrow.t().contiguous(), wide.t())
        return (
            _product(grad, weight.t()) if needs_x else None,
            outer if narrow is grad else outer.t(),
            grad.sum(0) if needs_bias else None,
        )


class _TrainableLinear(nn.Module):
    """The parameters of an `nn.Linear`, under the same names."""

    def __init__(self, layer: nn.Linear) -> None:
        super().__init__()
        self.weight, self.bias = layer.weight, layer.bias

    def forward(self, x: Tensor) -> Tensor:
        rows = _Product.apply(x.reshape(-1, x.shape[-1]), self.weight, self.bias)
        return rows.view(*x.shape[:-1], -1)


def accelerate(model: nn.Module, backend: Backend, *, frozen: bool) -> None:
    """Swap every linear layer of `model` for the fast one, where `backend` calls for it."""
    weights = next(model.parameters(), None)  # a network in int8 has none
    if weights is None or not is_fast(backend, weights.device.type):
        return
    if not frozen and not is_tested_torch():
        return
    for parent in list(model.modules()):
        for name, layer in parent.named_children():
            if type(layer) is nn.Linear:
                setattr(parent, name, _FrozenLinear(layer) if frozen else _TrainableLinear(layer))
