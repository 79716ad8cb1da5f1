"""A fixed sample of English words that have several senses in a labelled set."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence

import numpy as np
from pydantic import PositiveInt

from polysem.files import content_key
from polysem.induction.clustering import Rule, Tree, Vectors
from polysem.induction.scoring import ari
from polysem.induction.thresholds import Thresholds, Word
from polysem.params import Section
from polysem.use import Use


class EnglishInductionParams(Section):
    section = "english_induction"
    words: PositiveInt
    min_uses: PositiveInt
    max_uses: PositiveInt
    min_second_sense: PositiveInt
    side: PositiveInt
    counts: list[PositiveInt]
    ratios: list[float]

    def rules(self) -> list[Rule]:
        return [Rule("calinski", 0, True), *(Rule("ratio", ratio, True) for ratio in self.ratios)]


def sample_words(
    uses: Sequence[Use], gold: Mapping[str, list[str]], params: EnglishInductionParams
) -> list[tuple[list[int], list[str]]]:
    """Each word's rows and senses. Words are taken in the order of a hash of their names."""
    rows = defaultdict(list)
    for row, use in enumerate(uses):
        if use.id in gold:
            rows[use.lemma, use.pos].append(row)
    words = []
    for name in sorted(rows, key=content_key):
        own = rows[name][: params.max_uses]
        senses = [gold[uses[row].id][0] for row in own]
        second = [0, *sorted(Counter(senses).values())][-2]
        if len(own) >= params.min_uses and second >= params.min_second_sense:
            words.append((own, senses))
    return words[: params.words]


def as_words(vectors: Vectors, senses: Sequence[list[str]]) -> list[Word]:
    """`vectors` holds the first word's uses, then the second's, and so on."""
    unit = vectors / np.linalg.norm(vectors, axis=1, keepdims=True)
    parts = np.split(unit, np.cumsum([len(labels) for labels in senses])[:-1])
    return list(zip(parts, map(np.array, senses), strict=True))


def mean_ari(
    words: Sequence[Word], rule: Rule, counts: Sequence[int], gate: Thresholds | None = None
) -> float:
    """Weighted by uses. With `gate`, a word that is taken for one sense scores 0."""
    scores = [
        0
        if gate and gate.is_one_sense(vectors)
        else ari(senses, Tree(vectors).labels(rule, counts))
        for vectors, senses in words
    ]
    return float(np.average(scores, weights=[len(senses) for _, senses in words]))
