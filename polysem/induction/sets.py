"""What the multilingual encoder reads: a part of SemCor, and windows of Russian contexts."""

from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import groupby

from pydantic import PositiveInt

from polysem.params import Section
from polysem.use import Use

OVERHEAD = 20  # a sentence's special tokens, in characters


class SenseSetParams(Section):
    section = "sense_sets"
    semcor_sentences: PositiveInt | None
    side: PositiveInt


def richest_sentences(
    uses: Sequence[Use], gold: Mapping[str, list[str]], count: int | None
) -> list[Use]:
    """The sentences that teach most for their length: those dense in senses that are rare in
    SemCor, of words that have several there. Nouns count double, as most targets are nouns.
    """
    frequency = Counter(gold[use.id][0] for use in uses)
    tagged = {(use.lemma, use.pos, gold[use.id][0]) for use in uses}
    senses = Counter((lemma, pos) for lemma, pos, _ in tagged)

    def worth(sentence: list[Use]) -> float:
        total = sum(
            (1 + (use.pos == "n")) * frequency[gold[use.id][0]] ** -0.5
            for use in sentence
            if senses[use.lemma, use.pos] > 1
        )
        return total / (len(sentence[0].text) + OVERHEAD)

    sentences = [list(group) for _, group in groupby(uses, key=lambda use: use.text)]
    return [use for s in sorted(sentences, key=worth, reverse=True)[:count] for use in s]
