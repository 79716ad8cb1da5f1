"""Frozen linear layers in 8-bit integers, through oneDNN: nearly twice as fast on x86.

Each token is scaled on its own, so its result does not depend on the rest of its batch.
"""

import platform
from collections.abc import Sequence

import torch
from tokenizers import Tokenizer
from torch import Tensor, nn

from polysem.core.cache import Arrays, cached
from polysem.encoder.bert import SideBySide
from polysem.encoder.operators import is_tested_torch

WEIGHT_LEVELS = 63  # AVX2 sums two products in 16 bits, and 2 * 255 * 63 just fits
PROBE_SHAPE = (8, 32)
PARTS = "shrink", "shift", "offset", "scales", "whole"


def has_operator(device: torch.device) -> bool:
    """A build of torch may lack it."""
    is_x86 = platform.machine().lower() in ("x86_64", "amd64")
    return device.type == "cpu" and is_x86 and hasattr(torch.ops.onednn, "qlinear_pointwise")


def has_int8(device: torch.device) -> bool:
    return has_operator(device) and is_tested_torch()


def _rounded(layer: nn.Linear, seen: Tensor) -> dict[str, Tensor]:
    """`seen` [tokens, inputs] shows which inputs dwarf the rest. Those are shrunk before rounding,
    and their weights grown to match.
    """
    peaks, centre = (seen - seen.mean(0)).abs().amax(0), seen.mean(0)
    shrink = (peaks / peaks.median()).clamp(min=1).rsqrt()
    weight = layer.weight / shrink
    scales = weight.abs().amax(1).clamp(min=1e-8) / WEIGHT_LEVELS
    whole = (weight / scales[:, None]).round().to(torch.int8)
    return dict(zip(PARTS, [shrink, -centre * shrink, layer(centre), scales, whole], strict=True))


class _Int8Linear(nn.Module):
    def __init__(self, *parts: Tensor) -> None:
        super().__init__()
        self.shrink, self.shift, self.offset, self.scales, whole = parts
        self.packed = torch.ops.onednn.qlinear_prepack(whole, [512, whole.shape[1]])
        self.weight = None  # T5 looks at it
        self.zeros = torch.zeros(len(whole), dtype=torch.long)

    def forward(self, x: Tensor) -> Tensor:
        rows = torch.addcmul(self.shift, x.reshape(-1, x.shape[-1]), self.shrink)
        step = torch.maximum(rows.amax(1), -rows.amin(1)).clamp(min=1e-8)[:, None] / 127
        # By way of int16, the cast is vectorised.
        whole = rows.div_(step).add_(128.5).to(torch.int16).to(torch.uint8)
        product = torch.ops.onednn.qlinear_pointwise(
            *(whole, 1.0, 128, self.packed, self.scales, self.zeros, None),
            *(1.0, 0, torch.float32, "none", [], ""),
        )
        return torch.addcmul(self.offset, product, step, out=product).view(*x.shape[:-1], -1)


class _Int8SideBySide(_Int8Linear):
    """Layers with one input have one `shrink` and `shift`: it is rounded and multiplied once."""

    def __init__(self, layers: Sequence[Sequence[Tensor]]) -> None:
        shrinks, shifts, *by_output = zip(*layers, strict=True)
        super().__init__(shrinks[0], shifts[0], *map(torch.cat, by_output))


@torch.no_grad()
def _measured(network: nn.Module, tokenizer: Tokenizer) -> Arrays:
    """A fixed run of common pieces serves to find large inputs."""
    seen: dict[nn.Module, Tensor] = {}

    def note(layer: nn.Module, inputs: tuple[Tensor, ...]) -> None:
        seen[layer] = inputs[0].flatten(0, -2)

    layers = {name: layer for name, layer in network.named_modules() if type(layer) is nn.Linear}
    hooks = [layer.register_forward_pre_hook(note) for layer in layers.values()]
    generator, ends = torch.Generator().manual_seed(0), tokenizer.encode("").ids
    probe = torch.randint(min(tokenizer.get_vocab_size(), 8000), PROBE_SHAPE, generator=generator)
    probe[:, 0], probe[:, -1] = ends[0], ends[-1]
    network(probe, torch.ones(PROBE_SHAPE, dtype=torch.bool))
    for hook in hooks:
        hook.remove()
    return {
        f"{name}/{part}": values.numpy()
        for name, layer in layers.items()
        if layer in seen
        for part, values in _rounded(layer, seen.pop(layer)).items()
    }


def quantize(network: nn.Module, tokenizer: Tokenizer, key: str) -> None:
    """Swap the network's linear layers. The cache keeps the rounded weights under `key`."""
    arrays = cached("encoders", key, lambda: _measured(network, tokenizer))

    def parts(name: str) -> list[Tensor]:
        return [torch.from_numpy(arrays.pop(f"{name}/{part}")) for part in PARTS]

    for name, group in list(network.named_modules()):
        if isinstance(group, SideBySide):
            layers = [parts(f"{name}.{number}") for number in range(len(group))]
            network.set_submodule(name, _Int8SideBySide(layers))
    for name in {name.partition("/")[0] for name in arrays}:
        network.set_submodule(name, _Int8Linear(*parts(name)))
