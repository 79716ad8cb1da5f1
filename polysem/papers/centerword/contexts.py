"""CENTERWORD contexts: windows around the targets' forms in a corpus, with the target hidden."""

import hashlib
from collections.abc import Iterator, Mapping, Sequence

import numpy as np
from pydantic import Field, NonNegativeInt, PositiveInt, model_validator

from polysem.core.params import Section
from polysem.core.use import Use
from polysem.text.forms import word_forms
from polysem.text.russian import CENTERWORD, TOKEN, WORD, is_word, normalize, tokenize
from polysem.text.word_index import WordIndex, sieve

Hit = tuple[int, str, str]  # a 64-bit hash of the passage, the target, and the context


class ContextParams(Section):
    section = "contexts"
    min_side: PositiveInt
    max_side: PositiveInt
    per_word: PositiveInt
    dev_size: PositiveInt
    seed: NonNegativeInt
    core: int = Field(default=4, ge=2)  # hits with the same words this far around are one passage
    quote: int = Field(default=6, ge=3)  # so many words in a row quote an evaluation context
    shortest_quote: int = Field(default=3, ge=3)  # a shorter one is a set phrase

    @model_validator(mode="after")
    def _ordered(self) -> "ContextParams":
        for low, high in [("min_side", "max_side"), ("shortest_quote", "quote")]:
            if getattr(self, low) > getattr(self, high):
                raise ValueError(f"{low} must not exceed {high}")
        return self


class HitFinder:
    """The targets are those of `evaluation`, and a hit that quotes one of its contexts is left."""

    def __init__(self, evaluation: Sequence[Use], params: ContextParams) -> None:
        self.params, self.owners = params, _form_owners({use.lemma for use in evaluation})
        self.forms = {word: word_forms(word) for word in self.owners.values()}
        self._sieve = sieve(self.owners)
        self._quotes = {
            gram
            for use in evaluation
            for gram in _quotes(use.text, params)
            if not self.owners.keys().isdisjoint(gram)
        }
        self._triples = {q[n : n + 3] for q in self._quotes for n in range(len(q) - 2)}

    def hits(self, book: str, floors: Mapping[str, int]) -> list[Hit]:
        """Without those whose hash is under their target's floor."""
        index, found = WordIndex(book), []
        text, starts, ends = index.text, index.starts.data, index.ends.data
        last, p = len(starts) - 1, self.params

        def near(hit: int, left: int, right: int) -> str:
            return text[starts[max(hit - left, 0)] : ends[min(hit + right, last)]]

        for hit in np.flatnonzero(self._sieve.take(index.keys())).tolist():
            if (word := self.owners.get(form := text[starts[hit] : ends[hit]])) is None:
                continue
            core = WORD.findall(near(hit, p.core, p.core))
            if (draw := self.draw(form, core)) < floors.get(word, 0):
                continue
            # Every quote holds three words, which are quick to look for.
            if not self._triples.isdisjoint(zip(core, core[1:], core[2:], strict=False)):
                words = WORD.findall(near(hit, p.quote, p.quote))
                if self.is_quote(words, min(hit, p.quote)):
                    continue
            found.append(self.hidden(draw, word, TOKEN.findall(near(hit, *self.sides(draw)))))
        return found

    def draw(self, form: str, core: list[str]) -> int:
        passage = f"{self.params.seed} {form} {' '.join(core)}"
        return int.from_bytes(hashlib.blake2b(passage.encode(), digest_size=8).digest())

    def sides(self, draw: int) -> tuple[int, int]:
        least, sizes = self.params.min_side, self.params.max_side - self.params.min_side + 1
        return least + draw // sizes % sizes, least + draw % sizes

    def hidden(self, draw: int, word: str, window: list[str]) -> Hit:
        forms = self.forms[word]
        return draw, word, " ".join([CENTERWORD if token in forms else token for token in window])

    def is_quote(self, words: list[str], hit: int) -> bool:
        return any(
            tuple(words[start : start + size]) in self._quotes
            for size in range(self.params.shortest_quote, self.params.quote + 1)
            for start in range(max(hit - size + 1, 0), hit + 1)
        )


def _form_owners(targets: set[str]) -> dict[str, str]:
    """A form that two targets share goes to the one spelt so, or else to the first in order."""
    owners = {form: word for word in sorted(targets, reverse=True) for form in word_forms(word)}
    return owners | {normalize(word).strip(): word for word in sorted(targets)}


def _quotes(text: str, p: ContextParams) -> Iterator[tuple[str, ...]]:
    words = [token for token in tokenize(text) if is_word(token)]
    size = max(min(p.quote, len(words)), p.shortest_quote)
    return (tuple(words[start : start + size]) for start in range(len(words) - size + 1))
