"""Equations 6-9 of DecE2S: capsules attend over the context, and compose one sense vector.

Shapes: B uses, T tokens, P capsules, C their width.
"""

import torch
from torch import Tensor, nn

from polysem.heads.capsules import CapsuleNetwork, CapsuleParams
from polysem.heads.inputs import Inputs, Standardize


def attend(
    capsules: Tensor, states: Tensor, mask: Tensor, position: Tensor, window: int, sharpness: float
) -> Tensor:
    """Equations 6-8. `capsules` is [B, P, C], `states` [B, T, C], `mask` [B, T], `position` [B]."""
    scores = sharpness * capsules @ states.mT  # [B, P, T]
    near = (torch.arange(mask.shape[1], device=mask.device) - position[:, None]).abs() <= window
    global_weights = scores.masked_fill(~mask[:, None], -torch.inf).softmax(-1)
    local_weights = scores.masked_fill(~(mask & near)[:, None], -torch.inf).softmax(-1)
    return capsules + (global_weights + local_weights) @ states  # [B, P, C]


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

    def forward(self, inputs: Inputs) -> tuple[Tensor, Tensor]:
        embeddings, word = inputs.words()
        capsules = self.capsules(self.embeddings(embeddings)).index_select(0, word)  # [B, P, C]
        tokens, mask = inputs.tokens()
        # Unit length, like the capsules': on unscaled states the softmax of equation 9 saturates.
        projected = nn.functional.normalize(
            self.states.through(self.project.weight, tokens), dim=-1
        )  # [N, C]
        states = projected.new_zeros(*mask.shape, self.params.width).index_put((mask,), projected)
        # Dot products of unit vectors are too small to single out a token, so they are taken at
        # the scale of a Transformer's attention.
        sharpness = self.params.width**0.5
        return compose(
            attend(capsules, states, mask, inputs.position(), self.params.window, sharpness)
        )
