"""Frozen linear layers in 8-bit integers, through oneDNN: nearly twice as fast on x86.

Each token is scaled on its own, so its result does not depend on the rest of its batch.
"""

import platform
from typing import Any

import torch
from torch import Tensor, nn

WEIGHT_LEVELS = 63  # AVX2 sums two products in 16 bits, and 2 * 255 * 63 just fits
PROBE_SHAPE = (8, 32)


def has_int8(device: torch.device) -> bool:
    """The operator is private to torch, so another build may lack it."""
    is_x86 = platform.machine().lower() in ("x86_64", "amd64")
    return device.type == "cpu" and is_x86 and hasattr(torch.ops.onednn, "qlinear_pointwise")


class _Int8Linear(nn.Module):
    """`seen` [tokens, inputs] shows which inputs dwarf the rest. Those are shrunk before rounding,
    and their weights grown to match.
    """

    def __init__(self, layer: nn.Linear, seen: Tensor) -> None:
        super().__init__()
        peaks, centre = (seen - seen.mean(0)).abs().amax(0), seen.mean(0)
        self.shrink = (peaks / peaks.median()).clamp(min=1).rsqrt()
        self.shift = -centre * self.shrink
        self.offset = layer(centre)
        weight = layer.weight / self.shrink
        self.scales = weight.abs().amax(1).clamp(min=1e-8) / WEIGHT_LEVELS
        whole = (weight / self.scales[:, None]).round().to(torch.int8)
        self.packed = torch.ops.onednn.qlinear_prepack(whole, [512, layer.in_features])
        self.weight = None  # T5 looks at it
        self.zeros = torch.zeros(layer.out_features, dtype=torch.long)

    def forward(self, x: Tensor) -> Tensor:
        rows = torch.addcmul(self.shift, x.reshape(-1, x.shape[-1]), self.shrink)
        step = torch.maximum(rows.amax(1), -rows.amin(1)).clamp(min=1e-8)[:, None] / 127
        whole = rows.div_(step).add_(128.5).to(torch.uint8)
        product = torch.ops.onednn.qlinear_pointwise(
            *(whole, 1.0, 128, self.packed, self.scales, self.zeros, None),
            *(1.0, 0, torch.float32, "none", [], ""),
        )
        return torch.addcmul(self.offset, product, step, out=product).view(*x.shape[:-1], -1)


@torch.no_grad()
def quantize(model: Any, tokenizer: Any) -> None:
    """Swap the model's linear layers. A fixed run of common pieces serves to find large inputs."""
    seen: dict[nn.Module, Tensor] = {}

    def note(layer: nn.Module, inputs: tuple[Tensor, ...]) -> None:
        seen[layer] = inputs[0].flatten(0, -2)

    layers = [layer for layer in model.modules() if type(layer) is nn.Linear]
    hooks = [layer.register_forward_pre_hook(note) for layer in layers]
    generator = torch.Generator().manual_seed(0)
    probe = torch.randint(min(len(tokenizer), 8000), PROBE_SHAPE, generator=generator)
    probe[:, 0], probe[:, -1] = tokenizer("")["input_ids"][0], tokenizer("")["input_ids"][-1]
    model(input_ids=probe)
    for hook in hooks:
        hook.remove()
    for parent in list(model.modules()):
        for name, layer in parent.named_children():
            if layer in seen:
                setattr(parent, name, _Int8Linear(layer, seen.pop(layer)))
