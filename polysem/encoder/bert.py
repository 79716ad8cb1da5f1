"""BERT and XLM-R for inference, on weights that are mapped from their file.

Importing transformers takes several times as long as tagging a sentence, and its layers spend work
on padding. Shapes: B passages, T tokens of the longest, N tokens in all, D width, H heads.
"""

from pathlib import Path
from typing import Any

import torch
from safetensors.torch import load_file
from torch import Tensor, nn
from torch.nn.functional import gelu, layer_norm, scaled_dot_product_attention

PREFIXES = {"bert": "bert.", "roberta": "roberta.", "xlm-roberta": "roberta."}

Weights = dict[str, Tensor]


def is_bert(config: dict[str, Any]) -> bool:
    return (
        config.get("model_type") in PREFIXES
        and config.get("hidden_act") == "gelu"
        and config.get("position_embedding_type", "absolute") == "absolute"
        and not config.get("is_decoder")
    )


def _linear(weights: Weights, name: str) -> nn.Linear:
    layer = nn.Linear(1, 1, device="meta")  # which draws no random numbers
    layer.weight, layer.bias = (nn.Parameter(weights[f"{name}.{x}"]) for x in ("weight", "bias"))
    layer.out_features, layer.in_features = layer.weight.shape
    return layer


class _Norm(nn.Module):
    def __init__(self, weights: Weights, name: str, epsilon: float) -> None:
        super().__init__()
        self.gain, self.bias = (nn.Buffer(weights[f"{name}.{kind}"]) for kind in ("weight", "bias"))
        self.epsilon = epsilon

    def forward(self, x: Tensor) -> Tensor:
        return layer_norm(x, self.gain.shape, self.gain, self.bias, self.epsilon)


class SideBySide(nn.ModuleList):
    """Linear layers that read one input. Their outputs are joined."""

    def forward(self, x: Tensor) -> Tensor:
        return torch.cat([layer(x) for layer in self], -1)


class _Layer(nn.Module):
    def __init__(self, weights: Weights, name: str, config: dict[str, Any]) -> None:
        super().__init__()
        self.heads, epsilon = config["num_attention_heads"], config["layer_norm_eps"]
        self.query_key_value = SideBySide(
            _linear(weights, f"{name}.attention.self.{part}") for part in ("query", "key", "value")
        )
        self.answer = _linear(weights, f"{name}.attention.output.dense")
        self.widen = _linear(weights, f"{name}.intermediate.dense")
        self.narrow = _linear(weights, f"{name}.output.dense")
        self.first_norm = _Norm(weights, f"{name}.attention.output.LayerNorm", epsilon)
        self.last_norm = _Norm(weights, f"{name}.output.LayerNorm", epsilon)

    def forward(self, x: Tensor, mask: Tensor, places: Tensor | None) -> Tensor:
        """`x` is [B * T, D], or else [N, D] with its tokens' `places` [N] among those rows."""
        rows = self.query_key_value(x)
        if places is not None:
            rows = rows.new_zeros(mask.numel(), rows.shape[1]).index_copy_(0, places, rows)
        q, k, v = rows.view(*mask.shape, 3, self.heads, -1).permute(2, 0, 3, 1, 4)  # [B, H, T, D/H]
        seen = None if mask.all() else mask[:, None, None]
        mixed = scaled_dot_product_attention(q, k, v, seen, scale=q.shape[-1] ** -0.5)
        mixed = mixed.transpose(1, 2).reshape(mask.numel(), -1)  # [B * T, D]
        mixed = mixed if places is None else mixed.index_select(0, places)
        x = self.first_norm(self.answer(mixed).add_(x))
        return self.last_norm(self.narrow(gelu(self.widen(x))).add_(x))


class Bert(nn.Module):
    """With `depth`, the layers above it are left out."""

    def __init__(self, config: dict[str, Any], file: Path, depth: int | None) -> None:
        super().__init__()
        prefix, stored = PREFIXES[config["model_type"]], config["num_hidden_layers"]
        weights = {
            name.removeprefix(prefix).replace(".gamma", ".weight").replace(".beta", ".bias"): tensor
            for name, tensor in load_file(file).items()
        }
        weights = {name: tensor.float() for name, tensor in weights.items()}
        self.words, self.kinds, self.positions = (
            nn.Buffer(weights[f"embeddings.{name}_embeddings.weight"])
            for name in ("word", "token_type", "position")
        )
        self.norm = _Norm(weights, "embeddings.LayerNorm", config["layer_norm_eps"])
        self.depth, self.width = min(depth or stored, stored), config["hidden_size"]
        self.layers = nn.ModuleList(
            _Layer(weights, f"encoder.layer.{n}", config) for n in range(self.depth)
        )
        # In fp32 a product's rounding depends on its number of rows, so to skip the padding there
        # takes a new `revision.encode`.
        self.skips_padding = False
        # RoBERTa counts positions from the number of its padding token.
        self.padding = config["pad_token_id"] if prefix == "roberta." else None
        self.longest = len(self.positions) - (0 if self.padding is None else self.padding + 1)

    def forward(self, ids: Tensor, mask: Tensor) -> list[Tensor]:
        """The states [N, D] of the embeddings and of each layer, for the tokens in `mask`."""
        positions = torch.arange(ids.shape[1], device=ids.device)
        if self.padding is not None:
            counted = mask & (ids != self.padding)
            positions = counted.cumsum(1) * counted + self.padding
        x = self.norm(self.words[ids] + self.kinds[0] + self.positions[positions]).flatten(0, 1)
        real = mask.flatten().nonzero()[:, 0]
        places = real if self.skips_padding and not mask.all() else None
        states = [x if places is None else x[places]]
        for layer in self.layers:
            states.append(layer(states[-1], mask, places))
        return [rows if len(rows) == len(real) else rows[real] for rows in states]
