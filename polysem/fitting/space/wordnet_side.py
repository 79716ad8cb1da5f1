"""The definitions' side as it is trained: a head over a definition, with what WordNet adds."""

import numpy as np
import torch
from scipy.sparse import coo_array
from torch import Tensor, nn

from polysem.dictionaries.wordnet import SUPERSENSES, WordNet
from polysem.heads.inputs import Rows
from polysem.heads.projection import Projection

# WordNet's symbols for broader and for narrower senses. All other relations form a third kind.
KINDS = {"@": 0, "@i": 0, "&": 0, "~": 1, "~i": 1}
KIND_WIDTH = 256


def neighbourhoods(wordnet: WordNet, means: Tensor) -> Tensor:
    """For each synset and kind of relation, the mean of the related definitions' `means`, on their
    first principal axes.
    """
    sample = means[:: len(means) // 20_000 + 1].float()
    centre, axes = sample.mean(0), torch.linalg.eigh(sample.T.cov())[1][:, -KIND_WIDTH:]
    reduced = torch.cat([(part.float() - centre) @ axes for part in means.split(8192)])
    place, size = {name: n for n, name in enumerate(wordnet.synsets)}, len(means)
    links = {
        (3 * n + KINDS.get(symbol, 2), place[other])
        for name, n in place.items()
        for symbol, other in wordnet.synset(name).pointers
    }
    rows, columns = np.array(sorted(links), dtype=np.int64).reshape(-1, 2).T
    shares = 1 / np.bincount(rows)[rows].astype(np.float32)
    sums = coo_array((shares, (rows, columns)), shape=(3 * size, size)).tocsr()
    sums = sums @ (reduced / reduced.std()).numpy()
    return torch.from_numpy(sums).half().view(size, -1)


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
