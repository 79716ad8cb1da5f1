"""A CENTERWORD model with its vocabulary: what it attends to, and what its decoder makes of it."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain
from pathlib import Path
from typing import Self

import numpy as np
import torch
from numpy.typing import NDArray
from sentencepiece import SentencePieceProcessor
from torch import Tensor

from polysem.core.batching import by_length
from polysem.core.progress import progress
from polysem.core.stored import load_network, save_network
from polysem.papers.centerword.pieces import PADDING
from polysem.papers.centerword.transformer import CenterwordTransformer, TransformerParams

BATCH_PIECES = 2048


@dataclass
class CenterwordModel:
    network: CenterwordTransformer
    pieces: SentencePieceProcessor
    targets: list[str]

    @classmethod
    def new(cls, params: TransformerParams, vocabulary: Path, targets: list[str]) -> Self:
        pieces = SentencePieceProcessor(model_proto=vocabulary.read_bytes())
        return cls(CenterwordTransformer(params, len(pieces), len(targets)), pieces, targets)

    @classmethod
    def load(cls, folder: Path) -> Self:
        config, state = load_network(folder)
        params = TransformerParams(**config["transformer"])
        model = cls.new(params, folder / "pieces.model", config["targets"])
        model.network.load_state_dict(state)
        return model

    def save(self, folder: Path) -> None:
        config = {"transformer": self.network.params.model_dump(), "targets": self.targets}
        save_network(folder, self.network, config)
        (folder / "pieces.model").write_bytes(self.pieces.serialized_model_proto())

    def pad(self, rows: Sequence[Sequence[int]]) -> Tensor:
        longest = max(max(map(len, rows)), 1)
        padded = [[*row, *[PADDING] * (longest - len(row))] for row in rows]
        return torch.tensor(padded, device=self.network.embedding.weight.device)

    @torch.inference_mode()
    def attend(
        self, contexts: Sequence[list[str]]
    ) -> tuple[list[NDArray[np.float32]], NDArray[np.float32]]:
        """For contexts of tokens: each token's attention, and the decoder vectors."""
        self.network.eval()
        split = {token: self.pieces.encode(token) for token in set(chain(*contexts))}
        rows = [[piece for token in context for piece in split[token]] for context in contexts]
        attention = [np.zeros(0, np.float32)] * len(rows)
        vectors = np.zeros((len(rows), self.network.params.width), np.float32)
        for batch in progress(
            "attention", by_length([len(row) for row in rows], BATCH_PIECES), unit="batch"
        ):
            guess = self.network(self.pad([rows[n] for n in batch]))
            vectors[batch] = guess.vector.cpu().numpy()
            for n, weights in zip(batch, guess.attention.cpu().numpy(), strict=True):
                attention[n] = word_attention(weights, [len(split[t]) for t in contexts[n]])
        return attention, vectors


def word_attention(weights: NDArray[np.float32], sizes: list[int]) -> NDArray[np.float32]:
    """Sum each word's pieces within a head, then take the maximum over heads.

    `weights` is [heads, pieces], and `sizes` gives each word's number of pieces.
    """
    sums = np.zeros((len(sizes), len(weights)), np.float32)
    np.add.at(sums, np.repeat(np.arange(len(sizes)), sizes), weights.T[: sum(sizes)])
    return sums.max(1)
