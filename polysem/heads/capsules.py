"""Equations 1-5 of DecE2S: a word's embedding, decomposed by capsules with dynamic routing.

Shapes: W words, P capsules (i below, j above), C their width, D the embedding's width.
"""

import torch
from pydantic import Field, NonNegativeInt
from torch import Tensor, nn

from polysem.params import Section


class CapsuleParams(Section):
    section = "capsule"
    count: int = Field(ge=1, le=64)
    width: int = Field(ge=2, le=1024)
    layers: int = Field(ge=1, le=16)
    iterations: int = Field(ge=1, le=16)
    window: NonNegativeInt
    global_attention: bool = True
    local_attention: bool = True


def squash(x: Tensor) -> Tensor:
    """Equation 3, in a form that is also defined at zero."""
    norm = x.norm(dim=-1, keepdim=True)
    return x * (norm / (1 + norm**2))


def route(predictions: Tensor, iterations: int) -> Tensor:
    """From the predictions û(j|i) [W, j, i, C] to the outputs v(j) [W, j, C]."""
    logits = predictions.new_zeros(predictions.shape[:-1])  # [W, j, i]
    for iteration in range(iterations):
        coupling = logits.softmax(1)  # equations 2 and 4: each i shares itself out over j
        outputs = squash((coupling[..., None] * predictions).sum(2))  # equations 1 and 3
        if iteration + 1 < iterations:
            logits = logits + (predictions * outputs[:, :, None]).sum(-1)  # equation 5
    return outputs


class CapsuleNetwork(nn.Module):
    def __init__(self, embedding_width: int, p: CapsuleParams) -> None:
        super().__init__()
        self.params = p
        self.expand = nn.Linear(embedding_width, p.count * p.width, bias=False)
        # Routing starts as a mean of P random vectors, and squashing squares short lengths.
        # With smaller weights the signal would die within two layers.
        scale = 2.5 * (p.count / p.width) ** 0.5
        shape = (p.layers, p.count, p.count, p.width, p.width)
        self.transforms = nn.Parameter(scale * torch.randn(shape))  # W'(ij) of each layer

    def forward(self, embeddings: Tensor) -> Tensor:
        capsules = squash(
            self.expand(embeddings).unflatten(-1, (self.params.count, -1))
        )  # [W, P, C]
        for transform in self.transforms:
            predictions = torch.einsum("wic,icjd->wjid", capsules, transform.transpose(1, 2))
            capsules = route(predictions.contiguous(), self.params.iterations)
        return capsules
