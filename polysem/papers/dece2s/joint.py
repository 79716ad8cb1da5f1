"""DecE2S in the paper's own setting: both texts as one input to an encoder that is trained too.

Shapes: B pairs, T tokens, D the encoder's width.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import torch
from torch import Tensor, nn

from polysem.core.batching import in_groups
from polysem.core.use import Use
from polysem.datasets.wic import Pair
from polysem.encoder.hardware import HardwareParams
from polysem.encoder.model import EncoderParams, widened
from polysem.heads.network import HeadSize
from polysem.papers.dece2s.model import CapsuleParams, DecE2S, WordMatcher
from polysem.text.window import window

TOKENS_PER_SIDE_WORD = 8  # two texts, two sides of each target, and about two pieces a word


@dataclass
class Side:
    """One of the two texts, with what `Inputs` gives for stored states."""

    for_tokens: Tensor  # [B, T, D]
    for_targets: Tensor  # [B, T, D]
    mask: Tensor  # [B, T]: this text's tokens
    pieces: Tensor  # [B, T]: its target's
    embeddings: Tensor  # [B, T, D]

    def _mean_of(self, tokens: Tensor) -> Tensor:
        return (self.for_targets * tokens[..., None]).sum(1) / tokens.sum(1, keepdim=True)

    def target(self) -> Tensor:
        return self._mean_of(self.pieces)

    def mean(self) -> Tensor:
        return self._mean_of(self.mask)

    def position(self) -> Tensor:
        return self.pieces.long().argmax(1)

    def words(self) -> tuple[Tensor, Tensor]:
        rows = torch.arange(len(self.mask), device=self.mask.device)
        return self.embeddings[rows, self.position()], rows

    def tokens(self) -> tuple[Tensor, Tensor]:
        return self.for_tokens[self.mask], self.mask


class JointDecE2S(nn.Module):
    """Without `capsule` it is the paper's baseline. The second text is a gloss, or another use."""

    def __init__(
        self,
        encoder: EncoderParams,
        size: HeadSize,
        capsule: CapsuleParams | None,
        hardware: HardwareParams,
        *,
        glosses: bool,
    ) -> None:
        super().__init__()
        source, device = encoder.pretrained(), hardware.torch_device()
        self.params, self.glosses = encoder.model_copy(update={"revision": source.commit}), glosses
        self.encoder, self.tokenizer = source.model(encoder.depth()), source.tokenizer()
        width = self.encoder.config.hidden_size
        if not glosses:  # dropout parts two like vectors, so they would seem liker in use
            size = size.model_copy(update={"dropout": 0.0})
        self.threshold = nn.Buffer(torch.zeros(()))  # the logit over which two uses match
        self.head = DecE2S(width, size, capsule) if capsule else WordMatcher(width, size)
        self.to(device)
        self.is_mixed = device.type == "cuda" or hardware.has_bfloat16()

    def config(self) -> dict[str, Any]:
        return self.head.config() | {"encoder": self.params.model_dump(), "glosses": self.glosses}

    def _tokenize(self, pairs: Sequence[Pair], **options: Any) -> tuple[list[list[Use]], Any]:
        limit = self.params.max_tokens
        texts = [
            [window(use, limit // TOKENS_PER_SIDE_WORD) for use in uses]
            for uses in zip(*pairs, strict=True)
        ]
        both = ([use.text for use in uses] for uses in texts)
        return texts, self.tokenizer(*both, truncation=True, max_length=limit, **options)

    def lengths(self, pairs: Sequence[Pair]) -> list[int]:
        groups = in_groups(pairs, lambda _: 1, 4096)
        return [len(ids) for group in groups for ids in self._tokenize(group)[1]["input_ids"]]

    def sides(self, pairs: Sequence[Pair]) -> list[Side]:
        device = self.head.device
        texts, batch = self._tokenize(
            pairs, padding=True, return_offsets_mapping=True, return_tensors="pt"
        )
        starts, ends = batch.pop("offset_mapping").unbind(-1)  # [B, T]
        # Only the encoder runs in mixed precision: routing is too fine for it.
        with torch.autocast(device.type, torch.bfloat16, enabled=self.is_mixed):
            layers = self.encoder(**batch.to(device), output_hidden_states=True).hidden_states
        for_tokens, for_targets = (
            torch.stack([layers[n] for n in chosen]).float().mean(0)
            for chosen in (self.params.token_layers, self.params.target_layers)
        )
        pieces = self.encoder.get_input_embeddings()(batch["input_ids"])
        embeddings = widened(pieces, self.head.encoder_width)
        sides = []
        for side, uses in enumerate(texts):
            mask = torch.tensor(
                [[s == side for s in batch.sequence_ids(n)] for n in range(len(uses))]
            )
            spans = torch.tensor([(use.start, use.end) for use in uses])
            pieces = mask & (ends > spans[:, :1]) & (starts < spans[:, 1:])
            pieces = torch.where(pieces.any(1, keepdim=True), pieces, mask)  # it was cut off
            sides.append(
                Side(for_tokens, for_targets, mask.to(device), pieces.to(device), embeddings)
            )
        return sides

    def forward(self, pairs: Sequence[Pair]) -> Tensor:
        """The logit [B] of "the same sense"."""
        first, second = self.sides(pairs)
        other = self.head.glosses(second) if self.glosses else self.head.contexts(second)
        return self.head.match(self.head.contexts(first), other)
