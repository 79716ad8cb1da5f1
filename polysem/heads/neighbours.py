"""A synset's neighbourhood in WordNet as one vector, made without a pass through the encoder."""

from collections.abc import Sequence
from itertools import accumulate, chain

import numpy as np
import torch
from numpy.typing import NDArray
from pydantic import NonNegativeInt, PositiveInt
from torch.nn.functional import embedding_bag, normalize

from polysem.core.params import Group
from polysem.dictionaries.wordnet import WordNet
from polysem.encoder.model import Encoder


class NeighbourParams(Group):
    synsets: NonNegativeInt  # at most, for each synset
    lemmas: PositiveInt  # of each


def neighbour_words(synset: str, wordnet: WordNet, params: NeighbourParams) -> str:
    """The lemmas of the synset, and of those that it points to by any relation."""
    related = list(dict.fromkeys(name for _, name in wordnet.synset(synset).pointers))
    synsets = map(wordnet.synset, [synset, *related[: params.synsets]])
    return " ".join(lemma for found in synsets for lemma in found.lemmas[: params.lemmas])


def neighbour_vectors(
    synsets: Sequence[str], wordnet: WordNet, encoder: Encoder, params: NeighbourParams
) -> NDArray[np.float16]:
    """The direction of the sum of those words' distinct pieces, as centred unit embeddings."""
    texts = [neighbour_words(synset, wordnet, params) for synset in synsets]
    rows = encoder.tokenizer.encode_batch(texts, add_special_tokens=False)
    bags = [sorted(set(row.ids)) for row in rows]
    pieces, index = torch.tensor(list(chain(*bags)), dtype=torch.long).unique(return_inverse=True)
    table = normalize(encoder.embeddings[pieces] - encoder.embeddings.mean(0))
    starts = torch.tensor([0, *accumulate(map(len, bags[:-1]))])
    sums = normalize(embedding_bag(index, table, starts, mode="sum"))
    return (sums * sums.shape[1] ** 0.5).half().numpy()  # about as large as a state
