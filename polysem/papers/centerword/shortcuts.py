"""Cheaper arithmetic for training the Transformer. Its weights keep their names and meaning."""

import math

import torch
from torch import Tensor, nn

from polysem.papers.centerword.transformer import Attention, CenterwordTransformer


class CheapDropout(nn.Dropout):
    """Draws 16 bits for each number: on a CPU, torch's own draws take a fifth of a step."""

    def forward(self, x: Tensor) -> Tensor:
        if not self.training or not self.p:
            return x
        bits = torch.empty(-(-x.numel() // 4), dtype=torch.int64, device=x.device)
        draws = bits.random_(-(2**63), None).view(torch.int16)[: x.numel()].view(x.shape)
        kept = draws >= round((self.p - 0.5) * 2**16)
        return x * kept.to(x.dtype).div_(1 - self.p)


class OneQuery(nn.Module):
    """The decoder's attention. With a single query, the keys' matrix can move over to the query,
    and the values' can come after the mean, so that neither is applied to every piece.
    """

    def __init__(self, plain: Attention) -> None:
        super().__init__()
        self.heads = plain.heads
        self.query, self.key, self.value, self.out = plain.query, plain.key, plain.value, plain.out

    def forward(self, x: Tensor, memory: Tensor, bias: Tensor) -> tuple[Tensor, Tensor]:
        keys, values = (m.weight.unflatten(0, (self.heads, -1)) for m in (self.key, self.value))
        q = self.query(x[:, 0]).unflatten(-1, (self.heads, -1))  # [B, H, D / H]
        wanted = torch.einsum("bhe,hed->bhd", q / math.sqrt(q.shape[-1]), keys)
        weights = (wanted @ memory.mT + bias[:, 0]).softmax(-1)  # [B, H, T]
        means = torch.einsum("bhd,hed->bhe", weights @ memory, values)
        return self.out(means.flatten(1))[:, None], weights[:, :, None]


def take_shortcuts(network: CenterwordTransformer) -> None:
    for parent in list(network.modules()):
        for name, child in parent.named_children():
            if type(child) is nn.Dropout:
                setattr(parent, name, CheapDropout(child.p))
            elif type(child) is nn.ReLU:
                child.inplace = True
            elif type(child) is Attention and parent in network.decoder:
                setattr(parent, name, OneQuery(child))
