"""DecE2S: decompose (equations 1-5), attend (6-8), compose (9) and match (10-11).

Shapes: B uses, W distinct words, T tokens, P capsules (i below, j above), C their width, D the
encoder's width, V a sense vector's, and N pairs of two such vectors.
"""

from typing import Any, NamedTuple

import torch
from pydantic import Field, NonNegativeInt, PositiveFloat
from torch import Tensor, nn

from polysem.core.params import Section
from polysem.heads.inputs import Features
from polysem.heads.network import HeadSize, Mlp, Standardize


class CapsuleParams(Section):
    section = "capsule"
    count: int = Field(ge=1, le=64)
    width: int = Field(ge=2, le=1024)
    layers: int = Field(ge=1, le=16)
    iterations: int = Field(ge=1, le=16)
    window: NonNegativeInt
    global_attention: bool = True
    local_attention: bool = True
    first_gain: PositiveFloat = 2.5  # of the untrained transforms


# Equations 1-5: a word's embedding, decomposed by capsules with dynamic routing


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
        scale = p.first_gain * (p.count / p.width) ** 0.5
        shape = (p.layers, p.count, p.count, p.width, p.width)
        self.transforms = nn.Parameter(scale * torch.randn(shape))  # W'(ij) of each layer

    def forward(self, embeddings: Tensor) -> Tensor:
        expanded = self.expand(embeddings).unflatten(-1, (self.params.count, -1))  # [W, P, C]
        capsules = squash(expanded)  # not in the paper: so every layer takes lengths under 1
        for transform in self.transforms:
            predictions = torch.einsum("wic,icjd->wjid", capsules, transform.transpose(1, 2))
            capsules = route(predictions.contiguous(), self.params.iterations)
        return capsules


# Equations 6-9: the capsules attend over the context, and compose one sense vector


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


# Equations 10-11: word matching. With capsules it is DecE2S, and without them its baseline


class WordMatcher(nn.Module):
    """One network takes a target's state, and another a gloss's, with the mean of its tokens."""

    kind = "word_matcher"

    def __init__(self, encoder_width: int, size: HeadSize, extra_width: int = 0) -> None:
        super().__init__()
        self.encoder_width, self.size, width = encoder_width, size, size.width + extra_width
        self.target_mlp, self.gloss_mlp = Mlp(encoder_width, size), Mlp(2 * encoder_width, size)
        self.gloss_mlp.start_like(self.target_mlp)
        self.classifier = nn.Linear(4 * width, 1)
        with torch.no_grad():  # start as a scaled dot product
            product = self.classifier.weight.zero_()[0, 2 * width : 3 * width]
            product.fill_(1 if size.scale else width**-0.5)
            self.classifier.bias.fill_(-(size.scale or 0) / 3)

    @property
    def device(self) -> torch.device:
        return next(self.parameters()).device

    def config(self) -> dict[str, Any]:
        """All that it takes to build this network again."""
        size = self.size.model_dump()
        return {"kind": self.kind, "encoder_width": self.encoder_width, "size": size}

    def contexts(self, inputs: Features) -> Tensor:
        return self.size.scaled(self.target_mlp(inputs.target()))  # [B, V]

    def glosses(self, inputs: Features) -> Tensor:
        return self.size.scaled(self.gloss_mlp(torch.cat([inputs.target(), inputs.mean()], -1)))

    def match(self, first: Tensor, second: Tensor) -> Tensor:
        """The logits [N] of equation 10's M. A linear layer could not compare the halves of a bare
        concatenation.
        """
        pair = [first, second, first * second, (first - second).abs()]
        return self.classifier(torch.cat(pair, -1))[:, 0]

    def diagnostics(self, inputs: Features) -> dict[str, float]:
        """Figures about the inner state, for the training curve."""
        return {}


def matching_loss(logits: Tensor, right: Tensor) -> Tensor:
    """Equation 11. Both are [B, candidates], and the logits are -inf beyond a use's candidates."""
    real = logits > -torch.inf
    return nn.functional.binary_cross_entropy_with_logits(logits[real], right[real].float())


class DecE2S(WordMatcher):
    """As in the authors' code, the classifier sees the targets' own states beside the capsules'."""

    kind = "dece2s"

    def __init__(self, encoder_width: int, size: HeadSize, capsule: CapsuleParams) -> None:
        super().__init__(encoder_width, size, capsule.width)
        self.sense = CapsuleSense(encoder_width, capsule)

    def config(self) -> dict[str, Any]:
        return super().config() | {"capsule": self.sense.params.model_dump()}

    def contexts(self, inputs: Features) -> Tensor:
        return torch.cat([super().contexts(inputs), self.sense(inputs).vector], -1)

    def glosses(self, inputs: Features) -> Tensor:
        return torch.cat([super().glosses(inputs), self.sense(inputs).vector], -1)

    def diagnostics(self, inputs: Features) -> dict[str, float]:
        """Near 0, one capsule takes everything; at log(count), all weigh the same."""
        entropy = torch.special.entr(self.sense(inputs).weights).sum(-1)
        return {"capsule_entropy": entropy.mean().item()}
