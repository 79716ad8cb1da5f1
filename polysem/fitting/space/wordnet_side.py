"""The definitions' side as it is trained: a head over a definition, with what WordNet adds."""

import numpy as np
import torch
from scipy.sparse import coo_array, csr_array
from torch import Tensor, nn

from polysem.dictionaries.wordnet import SUPERSENSES, WordNet
from polysem.heads.inputs import Rows
from polysem.heads.projection import Projection

# WordNet's symbols for broader and for narrower senses. All other relations form a third kind.
KINDS = {"@": 0, "@i": 0, "&": 0, "~": 1, "~i": 1}
KIND_WIDTH = 256


def neighbour_means(wordnet: WordNet, kinds: int = 1) -> csr_array:
    """The matrix that averages a synset's neighbours. With 3 `kinds` it has a row for each kind."""
    place = {name: n for n, name in enumerate(wordnet.synsets)}
    links = {
        (kinds * n + KINDS.get(symbol, 2) % kinds, place[other])
        for name, n in place.items()
        for symbol, other in wordnet.synset(name).pointers
    }
    rows, columns = np.array(sorted(links), dtype=np.int64).reshape(-1, 2).T
    shares = 1 / np.bincount(rows)[rows].astype(np.float32)
    return coo_array((shares, (rows, columns)), shape=(kinds * len(place), len(place))).tocsr()


def drawn_neighbours(links: csr_array, synsets: Rows, rng: np.random.Generator) -> Rows:
    """One for each synset, from `neighbour_means`. A synset without any stands for its own."""
    sizes, drawn = np.diff(links.indptr)[synsets], synsets.copy()
    drawn[sizes > 0] = links.indices[
        links.indptr[synsets[sizes > 0]] + rng.integers(sizes[sizes > 0])
    ]
    return drawn


def neighbourhoods(wordnet: WordNet, means: Tensor) -> Tensor:
    """For each synset and kind of relation, the mean of the related definitions' `means`, on their
    first principal axes.
    """
    sample = means[:: len(means) // 20_000 + 1].float()
    centre, axes = sample.mean(0), torch.linalg.eigh(sample.T.cov())[1][:, -KIND_WIDTH:]
    reduced = torch.cat([(part.float() - centre) @ axes for part in means.split(8192)])
    sums = neighbour_means(wordnet, 3) @ (reduced / reduced.std()).numpy()
    return torch.from_numpy(sums).half().view(len(means), -1)


class WordNetSide(nn.Module):
    """In training, a share `plain` of the synsets goes by its text alone, as any other dictionary's
    senses must.
    """

    def __init__(
        self, head: Projection, inputs: Tensor, wordnet: WordNet, knows: bool, plain: float
    ) -> None:
        super().__init__()
        self.head, self.inputs, self.knows, self.plain = head, inputs, knows, plain
        self.files = torch.tensor([wordnet.synset(s).lexicographer_file for s in wordnet.synsets])
        self.related = neighbourhoods(wordnet, inputs[:, inputs.shape[1] // 2 :])
        hidden = head.config["size"]["hidden"]
        self.relations = nn.Linear(self.related.shape[1], hidden, bias=False)
        self.supersenses = nn.Embedding(len(SUPERSENSES), hidden)
        nn.init.normal_(self.supersenses.weight, std=0.1)

    def forward(self, synsets: Rows) -> Tensor:
        layers, device = list(self.head.target_mlp), self.supersenses.weight.device
        hidden = nn.Sequential(*layers[:3])(self.inputs[synsets].to(device).float())
        if self.knows:
            known = self.relations(self.related[synsets].to(device).float())
            known = known + self.supersenses(self.files[synsets].to(device))
            is_known = torch.rand(len(known), 1, device=device) >= self.plain * self.training
            hidden = hidden + known * is_known
        return nn.functional.normalize(nn.Sequential(*layers[3:])(hidden).float())
