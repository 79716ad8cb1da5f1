"""DecE2S's ablations: other parts in place of the capsules, or none."""

from functools import cached_property

import torch
from torch import Tensor, nn

from polysem.dictionaries.lemmas import Lemmatizer
from polysem.dictionaries.wordnet import WordNet
from polysem.encoder.hardware import HardwareParams
from polysem.encoder.model import Encoder, EncoderParams
from polysem.heads.neighbours import NeighbourParams, neighbour_vectors
from polysem.heads.network import HeadSize
from polysem.papers.dece2s.model import CapsuleParams, CapsuleSense, DecE2S, WordMatcher, squash

FINGERPRINT = 16  # so many numbers of an embedding tell which piece it is


class Vocabulary:
    """The encoder's pieces. Stored states hold a target's embedding, not its number."""

    def __init__(self, params: EncoderParams, wordnet: WordNet, near: NeighbourParams) -> None:
        self._params, self._wordnet, self._near = params, wordnet, near
        self._senses: dict[int, Tensor] = {}

    @cached_property
    def encoder(self) -> Encoder:
        return Encoder(self._params, HardwareParams(device="cpu", matmul="plain"))

    @cached_property
    def _numbers(self) -> dict[bytes, int]:
        return {mark: n for n, mark in enumerate(_fingerprints(self.encoder.embeddings))}

    @cached_property
    def _lemmatizer(self) -> Lemmatizer:
        return Lemmatizer(self._wordnet)

    def pieces(self, embeddings: Tensor) -> list[int]:
        return [self._numbers[mark] for mark in _fingerprints(embeddings)]

    def senses(self, pieces: list[int], count: int) -> Tensor:
        """[pieces, count, D]: the vectors of each piece's first senses, padded with zeros."""
        new = {p: self._synsets(p)[:count] for p in pieces if p not in self._senses}
        names = [name for synsets in new.values() for name in synsets]
        vectors = torch.zeros(0, self.encoder.embeddings.shape[1], dtype=torch.half)
        if names:
            found = neighbour_vectors(names, self._wordnet, self.encoder, self._near)
            vectors = torch.from_numpy(found)
        self._senses |= zip(
            new, vectors.split([len(s) for s in new.values()]) if new else [], strict=True
        )
        senses = (self._senses[piece] for piece in pieces)
        return torch.stack(
            [nn.functional.pad(v, (0, 0, 0, count - len(v))) for v in senses]
        ).float()

    def _synsets(self, piece: int) -> list[str]:
        word = self.encoder.tokenizer.decode([piece], skip_special_tokens=False)
        readings = self._lemmatizer.readings(word.strip().lower())
        senses = [s for p, xs in readings.items() for x in xs for s in self._wordnet.senses(x, p)]
        return list(dict.fromkeys(s.synset for s in sorted(senses, key=lambda s: s.rank)))


def _fingerprints(embeddings: Tensor) -> list[bytes]:
    return [row.tobytes() for row in embeddings[:, :FINGERPRINT].half().cpu().numpy()]


class RandomSense(CapsuleSense):
    """RandomE2S: each word has parts of its own, which start at random and are trained."""

    def __init__(self, encoder_width: int, p: CapsuleParams, vocabulary: Vocabulary) -> None:
        super().__init__(encoder_width, p)
        del self.capsules
        self.vocabulary, pieces = vocabulary, len(vocabulary.encoder.embeddings)
        self.table = nn.Parameter(torch.randn(pieces, p.count, p.width) / p.width**0.5)

    def decompose(self, embeddings: Tensor) -> Tensor:
        return squash(self.table[self.vocabulary.pieces(embeddings)])


class WordNetSense(CapsuleSense):
    """In place of DeConfE2S: a part is a sense, as the embeddings of its WordNet neighbours."""

    def __init__(self, encoder_width: int, p: CapsuleParams, vocabulary: Vocabulary) -> None:
        super().__init__(encoder_width, p)
        del self.capsules
        self.vocabulary, self.narrow = vocabulary, nn.Linear(encoder_width, p.width, bias=False)

    def decompose(self, embeddings: Tensor) -> Tensor:
        senses = self.vocabulary.senses(self.vocabulary.pieces(embeddings), self.params.count)
        return squash(self.narrow(senses.to(embeddings.device)))


def ablated(
    parts: str, width: int, size: HeadSize, capsule: CapsuleParams, vocabulary: Vocabulary
) -> WordMatcher:
    if parts == "none":
        return WordMatcher(width, size)
    head = DecE2S(width, size, capsule)
    if parts == "same_size":
        per_unit = 3 * width + 2 * size.width + 2  # what one more hidden unit adds to both networks
        missing = parameters(head) - parameters(WordMatcher(width, size))
        hidden = size.hidden + round(missing / per_unit)
        return WordMatcher(width, size.model_copy(update={"hidden": hidden}))
    if parts != "capsules":
        head.sense = (RandomSense if parts == "random" else WordNetSense)(
            width, capsule, vocabulary
        )
    return head


def parameters(network: nn.Module) -> int:
    return sum(weights.numel() for weights in network.parameters())
