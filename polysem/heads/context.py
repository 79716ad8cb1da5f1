"""Equations 6-9 of DecE2S: capsules attend over the context, and compose one sense vector.

Shapes: B uses, T tokens, P capsules, C their width.
"""

from typing import NamedTuple

import torch
from torch import Tensor, nn

from polysem.heads.capsules import CapsuleNetwork, CapsuleParams
from polysem.heads.inputs import Features, Standardize


class Composed(NamedTuple):
    vector: Tensor  # [B, C]
    weights: Tensor  # [B, P]: each capsule's share in it
    attention: Tensor  # [2, B, P, T]: global, then local


def attend(
    capsules: Tensor, states: Tensor, mask: Tensor, position: Tensor, window: int, sharpness: float
) -> Tensor:
    """Equations 6-7: the global and the local weights [2, B, P, T].

    `capsules` is [B, P, C], `states` [B, T, C], `mask` [B, T], `position` [B].
    """
    scores = sharpness * capsules @ states.mT  # [B, P, T]
    near = (torch.arange(mask.shape[1], device=mask.device) - position[:, None]).abs() <= window
    return scores.masked_fill(~torch.stack([mask, mask & near])[:, :, None], -torch.inf).softmax(-1)


def compose(parts: Tensor) -> tuple[Tensor, Tensor]:
    """Equation 9: the sense vector [B, C], and the capsules' weights in it [B, P]."""
    weights = parts.square().sum(-1).softmax(-1)
    return (weights[..., None] * parts).sum(1), weights


class CapsuleSense(nn.Module):
    def __init__(self, encoder_width: int, p: CapsuleParams) -> None:
        super().__init__()
        self.params = p
        self.embeddings, self.states = Standardize(encoder_width), Standardize(encoder_width)
        self.capsules = CapsuleNetwork(encoder_width, p)
        self.project = nn.Linear(encoder_width, p.width, bias=False)

    def decompose(self, embeddings: Tensor) -> Tensor:
        return self.capsules(self.embeddings(embeddings))  # [W, P, C]

    def forward(self, inputs: Features) -> Composed:
        embeddings, word = inputs.words()
        capsules = self.decompose(embeddings).index_select(0, word)  # [B, P, C]
        tokens, mask = inputs.tokens()
        # Unit length, like the capsules': on unscaled states the softmax of equation 9 saturates.
        projected = nn.functional.normalize(
            self.states.through(self.project.weight, tokens), dim=-1
        )  # [N, C]
        states = projected.new_zeros(*mask.shape, self.params.width).index_put((mask,), projected)
        # Dot products of unit vectors are too small to single out a token, so they are taken at
        # the scale of a Transformer's attention.
        p = self.params
        attention = attend(capsules, states, mask, inputs.position(), p.window, p.width**0.5)
        used = p.global_attention * attention[0] + p.local_attention * attention[1]
        return Composed(*compose(capsules + used @ states), attention)  # equations 8-9
