"""CENTERWORD contexts: windows around the targets' forms in a corpus, with the target hidden."""

import hashlib
import heapq
from collections.abc import Iterable, Iterator, Sequence

import pandas as pd
from pydantic import NonNegativeInt, PositiveInt, model_validator

from polysem.errors import PolysemError
from polysem.params import Section
from polysem.text.forms import word_forms
from polysem.text.russian import CENTERWORD, is_word, normalize, tokenize
from polysem.use import Use

CORE = 4  # two hits with the same words this far to both sides are one passage, printed twice
QUOTE = 6  # so many words in a row, the target among them, quote an evaluation context
SHORTEST_QUOTE = 3  # a shorter evaluation context is a set phrase, which any text may hold


class ContextParams(Section):
    section = "contexts"
    min_side: PositiveInt
    max_side: PositiveInt
    per_word: PositiveInt
    dev_size: PositiveInt
    seed: NonNegativeInt

    @model_validator(mode="after")
    def _ordered(self) -> "ContextParams":
        if self.min_side > self.max_side:
            raise ValueError("min_side must not exceed max_side")
        return self


def extract_contexts(
    books: Iterable[str], evaluation: Sequence[Use], params: ContextParams
) -> pd.DataFrame:
    """Columns `word`, `context` and `dev`, shuffled. The targets are those of `evaluation`.

    Each word keeps the hits with the largest hashes. That is a uniform sample in bounded memory,
    and it does not depend on the order of the books.
    """
    owners = _form_owners({use.lemma for use in evaluation})
    quotes = {gram for use in evaluation for gram in _quotes(use.text)}
    heaps: dict[str, list[int]] = {word: [] for word in owners.values()}
    kept: dict[int, tuple[str, str]] = {}
    for book in books:
        tokens = tokenize(book)
        places = [place for place, token in enumerate(tokens) if is_word(token)]
        words = [tokens[place] for place in places]
        for hit in [n for n, form in enumerate(words) if form in owners]:
            word = owners[words[hit]]
            heap, draw = heaps[word], _draw(words, hit, params.seed)
            full = len(heap) == params.per_word
            if draw in kept or (full and draw < heap[0]) or _is_quote(words, hit, quotes):
                continue
            sizes = params.max_side - params.min_side + 1
            left, right = (params.min_side + n % sizes for n in divmod(draw, sizes))
            first, last = places[max(hit - left, 0)], places[min(hit + right, len(places) - 1)]
            forms = word_forms(word)
            window = [CENTERWORD if token in forms else token for token in tokens[first : last + 1]]
            kept[draw] = word, " ".join(window)
            if full:
                del kept[heapq.heapreplace(heap, draw)]
            else:
                heapq.heappush(heap, draw)

    table = pd.DataFrame([kept[draw] for draw in sorted(kept)], columns=["word", "context"])
    table = table.drop_duplicates("context").sample(
        frac=1, random_state=params.seed, ignore_index=True
    )
    if len(table) <= params.dev_size:
        raise PolysemError(
            f"the corpus has {len(table)} contexts of the targets, but contexts.dev_size is "
            f"{params.dev_size}: lower it, or raise corpus.fraction"
        )
    return table.assign(dev=table.index < params.dev_size)


def _form_owners(targets: set[str]) -> dict[str, str]:
    """A form that two targets share goes to the one spelt so, or else to the first in order."""
    owners = {form: word for word in sorted(targets, reverse=True) for form in word_forms(word)}
    return owners | {normalize(word).strip(): word for word in sorted(targets)}


def _draw(words: list[str], hit: int, seed: int) -> int:
    core = " ".join([str(seed), words[hit], *words[max(hit - CORE, 0) : hit + CORE + 1]])
    return int.from_bytes(hashlib.blake2b(core.encode(), digest_size=8).digest())


def _quotes(text: str) -> Iterator[tuple[str, ...]]:
    words = [token for token in tokenize(text) if is_word(token)]
    size = max(min(QUOTE, len(words)), SHORTEST_QUOTE)
    return (tuple(words[start : start + size]) for start in range(len(words) - size + 1))


def _is_quote(words: list[str], hit: int, quotes: set[tuple[str, ...]]) -> bool:
    return any(
        tuple(words[start : start + size]) in quotes
        for size in range(SHORTEST_QUOTE, QUOTE + 1)
        for start in range(max(hit - size + 1, 0), hit + 1)
    )
