"""The plain ways to do what polysem does faster. The tests check that both give the same."""

from collections.abc import Mapping

import numpy as np
import torch
from torch import Tensor

from polysem.papers.centerword.contexts import Hit, HitFinder
from polysem.senses.candidates import Glosses, Instances, Rows, Scored
from polysem.senses.head import SenseHead
from polysem.senses.inputs import Inputs
from polysem.text.russian import CENTERWORD, is_word, tokenize


def plain_hits(finder: HitFinder, book: str, floors: Mapping[str, int]) -> list[Hit]:
    """Tokenise every line, and look every word up."""
    tokens = [token for line in book.split("\n") for token in tokenize(line)]
    places = [place for place, token in enumerate(tokens) if is_word(token)]
    core = finder.params.core
    words, found = [tokens[place] for place in places], []
    for hit, form in enumerate(words):
        if word := finder.owners.get(form):
            draw = finder.draw(form, " ".join(words[max(hit - core, 0) : hit + core + 1]))
            if draw >= floors.get(word, 0) and not finder.is_quote(words, hit):
                left, right = finder.sides(draw)
                first, last = places[max(hit - left, 0)], places[min(hit + right, len(places) - 1)]
                own, window = finder.forms[word], tokens[first : last + 1]
                found.append(
                    (draw, word, " ".join([CENTERWORD if t in own else t for t in window]))
                )
    return found


class PlainFinder(HitFinder):
    hits = plain_hits


class _UnsharedInputs(Inputs):
    def words(self) -> tuple[Tensor, Tensor]:
        embeddings, index = super().words()
        return embeddings[index], torch.arange(len(index))


class PlainInstances(Instances):
    def score(self, head: SenseHead, glosses: Glosses, rows: Rows) -> Scored:
        """Both sides of every pair of a use and a candidate go through the whole head."""
        entries = [self.entry[row] for row in rows]
        sizes = [len(entry.senses) for entry in entries]
        needed = np.array([glosses.row[s.synset] for entry in entries for s in entry.senses])
        contexts = head.contexts(_UnsharedInputs(self.states, rows.repeat(sizes), head.device))
        vectors = head.glosses(_UnsharedInputs(glosses.states, needed, head.device), None)
        ranks = torch.from_numpy(np.concatenate([entry.ranks for entry in entries]))
        split = list(head.match(contexts, vectors, ranks).split(sizes))
        logits = torch.nn.utils.rnn.pad_sequence(split, True, -torch.inf)
        firsts = torch.tensor(np.cumsum(sizes) - sizes)
        return Scored(logits, contexts[firsts], vectors, torch.arange(len(needed)))
