"""The plain ways to do what polysem does faster. The tests check that both give the same."""

from collections.abc import Mapping

import torch
from torch import Tensor

from polysem.heads.inputs import Inputs, Rows
from polysem.papers.centerword.contexts import Hit, HitFinder
from polysem.papers.dece2s.instances import Instances
from polysem.papers.dece2s.model import WordMatcher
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
                forms, window = finder.forms[word], tokens[first : last + 1]
                found.append(
                    (draw, word, " ".join([CENTERWORD if t in forms else t for t in window]))
                )
    return found


class PlainFinder(HitFinder):
    hits = plain_hits


class _UnsharedInputs(Inputs):
    def words(self) -> tuple[Tensor, Tensor]:
        embeddings, index = super().words()
        return embeddings[index], torch.arange(len(index))


class PlainInstances(Instances):
    def score(self, matcher: WordMatcher, batch: Rows) -> tuple[Tensor, Tensor]:
        """Both sides of every pair of a use and a candidate go through the whole matcher."""
        definitions, places, log_ranks, right = self.candidates.batch(batch, matcher.device)
        real, device = log_ranks.isfinite(), matcher.device
        sizes = real.sum(1).tolist()
        uses = _UnsharedInputs(self.states, self.rows[batch].repeat(sizes), device)
        glosses = _UnsharedInputs(self.glosses.states, definitions[places[real].numpy()], device)
        logits = matcher.match(matcher.contexts(uses), matcher.glosses(glosses)).split(sizes)
        return torch.nn.utils.rnn.pad_sequence(list(logits), True, -torch.inf), right
