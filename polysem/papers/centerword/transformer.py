"""The encoder-decoder Transformer that guesses the word behind CENTERWORD.

It is tensor2tensor's `transformer_small`: pre-norm, sinusoidal positions, ReLU, tied embeddings.
Each target word is one output token, so the decoder runs for one step.
Shapes: B contexts, T pieces, H heads, D width.
"""

import math
from typing import Literal, NamedTuple

import torch
from pydantic import PositiveInt, model_validator
from torch import Tensor, nn

from polysem.core.params import Section, Share
from polysem.papers.centerword.pieces import HIDDEN, PADDING


class TransformerParams(Section):
    section = "transformer"
    layers: PositiveInt
    heads: PositiveInt
    width: PositiveInt
    feed_forward: PositiveInt
    dropout: Share
    positions: Literal["centered", "absolute"]

    @model_validator(mode="after")
    def _divisible(self) -> "TransformerParams":
        if self.width % self.heads or self.width % 2:
            raise ValueError("width must be even and a multiple of heads")
        return self


class Guess(NamedTuple):
    logits: Tensor  # [B, targets]
    vector: Tensor  # [B, D]: the decoder's output
    attention: Tensor  # [B, H, T]: the first layer's encoder-decoder attention


class Dropout(nn.Dropout):
    """Draws 16 bits for each number: on a CPU, torch's own draws take a fifth of a step."""

    def forward(self, x: Tensor) -> Tensor:
        if not self.training or not self.p:
            return x
        bits = torch.empty(-(-x.numel() // 4), dtype=torch.int64, device=x.device)
        draws = bits.random_(-(2**63), None).view(torch.int16)[: x.numel()].view(x.shape)
        kept = draws >= round((self.p - 0.5) * 2**16)
        return x * kept.to(x.dtype).div_(1 - self.p)


class Attention(nn.Module):
    def __init__(self, width: int, heads: int) -> None:
        super().__init__()
        self.heads = heads
        self.query, self.key, self.value, self.out = (
            nn.Linear(width, width, bias=False) for _ in range(4)
        )

    def forward(self, x: Tensor, memory: Tensor, bias: Tensor) -> tuple[Tensor, Tensor]:
        q, k, v = (
            part.unflatten(-1, (self.heads, -1)).transpose(1, 2)  # [B, H, T, D / H]
            for part in (self.query(x), self.key(memory), self.value(memory))
        )
        weights = (q @ k.mT / math.sqrt(q.shape[-1]) + bias).softmax(-1)  # [B, H, queries, T]
        return self.out((weights @ v).transpose(1, 2).flatten(2)), weights


class OneQuery(Attention):
    """The decoder's attention. With a single query, the keys' matrix can move over to the query,
    and the values' can come after the mean, so that neither is applied to every piece.
    """

    def forward(self, x: Tensor, memory: Tensor, bias: Tensor) -> tuple[Tensor, Tensor]:
        keys, values = (m.weight.unflatten(0, (self.heads, -1)) for m in (self.key, self.value))
        q = self.query(x[:, 0]).unflatten(-1, (self.heads, -1))  # [B, H, D / H]
        wanted = torch.einsum("bhe,hed->bhd", q / math.sqrt(q.shape[-1]), keys)
        weights = (wanted @ memory.mT + bias[:, 0]).softmax(-1)  # [B, H, T]
        means = torch.einsum("bhd,hed->bhe", weights @ memory, values)
        return self.out(means.flatten(1))[:, None], weights[:, :, None]


class Layer(nn.Module):
    """An encoder layer attends to itself, a decoder layer to the encoder's output.

    At its only step the decoder has nothing earlier to attend to, so it has no self-attention.
    """

    def __init__(self, p: TransformerParams, attention: type[Attention]) -> None:
        super().__init__()
        self.norm = nn.LayerNorm(p.width)
        self.attention = attention(p.width, p.heads)
        self.feed_forward = nn.Sequential(
            nn.LayerNorm(p.width),
            nn.Linear(p.width, p.feed_forward),
            nn.ReLU(inplace=True),
            nn.Linear(p.feed_forward, p.width),
        )
        self.dropout = Dropout(p.dropout)

    def forward(self, x: Tensor, memory: Tensor | None, bias: Tensor) -> tuple[Tensor, Tensor]:
        normed = self.norm(x)
        update, weights = self.attention(normed, normed if memory is None else memory, bias)
        x = x + self.dropout(update)
        return x + self.dropout(self.feed_forward(x)), weights


class CenterwordTransformer(nn.Module):
    def __init__(self, p: TransformerParams, pieces: int, targets: int) -> None:
        super().__init__()
        self.params, self.pieces = p, pieces
        # One table: the pieces, the decoder's start token, and the target words.
        self.embedding = nn.Embedding(pieces + 1 + targets, p.width)
        nn.init.normal_(self.embedding.weight, std=p.width**-0.5)
        self.encoder = nn.ModuleList(Layer(p, Attention) for _ in range(p.layers))
        self.decoder = nn.ModuleList(Layer(p, OneQuery) for _ in range(p.layers))
        self.encoder_norm, self.decoder_norm = nn.LayerNorm(p.width), nn.LayerNorm(p.width)
        self.dropout = Dropout(p.dropout)

    def start_as_mean(self) -> None:
        """Zero the weights that would hide a context's words, so that the first guesses come from
        their plain mean. From random ones, training lingers for a time that depends on the seed.
        """
        for layer in self.modules():
            if isinstance(layer, Layer):
                mixes = layer.attention.out if layer in self.encoder else layer.attention.query
                for part in (mixes, layer.feed_forward[-1]):
                    nn.init.zeros_(part.get_parameter("weight"))

    def forward(self, ids: Tensor) -> Guess:
        bias = torch.where(ids == PADDING, -1e9, 0.0)[:, None, None]  # [B, 1, 1, T]
        memory = self._embed(ids)  # [B, T, D]
        for layer in self.encoder:
            memory, _ = layer(memory, None, bias)
        memory = self.encoder_norm(memory)

        x = self._embed(ids.new_full((len(ids), 1), self.pieces))  # [B, 1, D]
        attentions = []
        for layer in self.decoder:
            x, weights = layer(x, memory, bias)
            attentions.append(weights[:, :, 0])
        vector = self.decoder_norm(x[:, 0])  # [B, D]
        return Guess(vector @ self.embedding.weight[self.pieces + 1 :].T, vector, attentions[0])

    def _embed(self, ids: Tensor) -> Tensor:
        width = self.params.width
        rates = 10_000 ** -torch.linspace(0, 1, width // 2, device=ids.device)
        places = torch.arange(ids.shape[1], device=ids.device)  # [T]
        if self.params.positions == "centered":
            # Counted from the nearest CENTERWORD. With absolute positions, a short run is spent
            # on learning to find its neighbours.
            distances = torch.where(ids[:, None] == HIDDEN, (places[:, None] - places).abs(), 1e9)
            places = places - distances.argmin(-1)  # [B, T]
        angles = places[..., None] * rates  # [B, T, D / 2]
        positions = torch.cat([angles.sin(), angles.cos()], -1)
        return self.dropout(self.embedding(ids) * math.sqrt(width) + positions)
