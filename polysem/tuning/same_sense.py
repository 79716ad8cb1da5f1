"""From the cosine of two uses to the probability that their sense is the same, in any language."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import pairwise
from typing import Any

import numpy as np
from numpy.typing import NDArray
from pydantic import Field, PositiveInt
from sklearn.linear_model import LogisticRegression

from polysem.core.errors import PolysemError
from polysem.core.params import Section
from polysem.core.use import Use
from polysem.datasets.ntrex import line_of
from polysem.senses.projection import Vectors
from polysem.senses.space import OTHER, of_language
from polysem.space_training.alignment import aligned
from polysem.space_training.lessons import Labels
from polysem.space_training.sets import Reading
from polysem.text.languages import ENGLISH
from polysem.tuning.size import Size

Pairs = tuple[NDArray[Any], NDArray[np.bool_]]  # one word's: their cosines, and "same"


class CompareParams(Section):
    section = "compare"
    uses: int = Field(default=100, ge=3)  # of a word, at most
    pairs: PositiveInt = 100
    far: bool = True  # whether two senses count as different only if their supersenses differ


def in_pairs(table: NDArray[Any]) -> NDArray[Any]:
    """From a value for each two uses [N, N] to one for each pair."""
    return table[np.triu_indices(len(table), 1)]


def all_pairs(vectors: NDArray[Any], senses: NDArray[Any]) -> Pairs:
    return in_pairs(vectors @ vectors.T), in_pairs(senses[:, None] == senses)


def same_sense_line(words: Iterable[Pairs], most: int) -> list[float]:
    """The logit's slope and intercept. A word counts as `most` pairs for either answer."""
    cases = []
    for cosines, same in words:
        for answer in {*same.tolist()}:
            some = cosines[same == answer][:: (same == answer).sum() // most + 1]
            cases += [(cosine, answer, most / len(some)) for cosine in some]
    cosines, same, weights = map(np.array, zip(*cases, strict=True))
    model = LogisticRegression().fit(cosines[:, None], same, weights)
    return [round(number.item(), 3) for number in (model.coef_, model.intercept_)]


def english_line(
    uses: Sequence[Use], vectors: Vectors, labels: Labels, params: CompareParams
) -> list[float]:
    """From the words of SemCor dev that have pairs of one sense and of two."""
    rows, words = defaultdict(list), []
    for row, use in enumerate(uses):
        rows[use.lemma, use.pos].append(row)
    for own in (own[: params.uses] for own in rows.values()):
        keys = [labels.dev[uses[row].id][0] for row in own]
        cosines, same = all_pairs(vectors[own], np.array(keys))
        supersenses = np.array([key.split(":")[1] for key in keys])
        counts = same | in_pairs(supersenses[:, None] != supersenses) | (not params.far)
        if len(set(same[counts])) == 2:
            words.append((cosines[counts], same[counts]))
    if not words:
        raise PolysemError(
            "compare needs a dev word with two senses, one of them used twice: raise "
            "split.dev_share or english.semcor_sentences"
        )
    return same_sense_line(words, params.pairs)


def fit_lines(size: Size, labels: Labels, params: CompareParams) -> dict[str, Any]:
    """`within` and `across` of `space.json`. No label but English ones goes into them.

    Two uses of a word have the same sense about as often in a translation as in its original. So a
    language's cosines are moved by as much as they differ, on average, from the English ones.
    """
    line = english_line(*size.vectors(ENGLISH, "semcor", labels.dev), labels, params)
    originals, english = size.vectors(ENGLISH, "originals")
    encoder = size.routes[OTHER][0]
    reading = Reading.of(encoder, size.head(encoder))
    uses, inputs = reading.load("parallel")
    sources = aligned(uses, reading.targets(inputs))
    vectors = {code: size.vectors(code, "parallel")[1] for code in size.routes if code != ENGLISH}
    words: dict[str, dict[tuple[str, str], list[int]]] = defaultdict(lambda: defaultdict(list))
    for row, (use, source) in enumerate(zip(uses, sources, strict=True)):
        if source >= 0 and use.language != ENGLISH:
            words[str(use.language)][use.lemma, originals[source].lemma].append(row)
    within, across = {}, {}
    for code, own in sorted(words.items()):
        pairs = [pair for rows in own.values() for pair in pairwise(rows[: params.uses])]
        if pairs := [(a, b) for a, b in pairs if line_of(uses[a]) != line_of(uses[b])]:
            first, second = of_language(vectors, code)[np.array(pairs).T]
            one, two = english[sources[np.array(pairs).T]]
            within[code] = _cosine(one, two) - _cosine(first, second)
            across[code] = _cosine(one, two) - (_cosine(one, second) + _cosine(first, two)) / 2
    for gaps in (within, across):
        gaps[OTHER] = float(np.mean(list(gaps.values()) or 0))
    moved = {code: [line[0], round(line[1] + line[0] * gap, 3)] for code, gap in within.items()}
    return {
        "within": {ENGLISH: line} | moved,
        "across": {code: round(gap, 4) for code, gap in across.items()},
    }


def _cosine(first: Vectors, second: Vectors) -> float:
    return float((first * second).sum(1).mean())
