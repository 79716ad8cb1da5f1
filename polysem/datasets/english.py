"""Which English uses an experiment reads, and SemCor's train and dev parts."""

from collections import defaultdict
from collections.abc import Iterable
from itertools import groupby, islice

import numpy as np
from pydantic import Field, NonNegativeInt, PositiveInt

from polysem.core.params import Section
from polysem.core.use import Use


class EnglishParams(Section):
    section = "english"
    semcor_sentences: PositiveInt | None
    test_sentences: PositiveInt | None
    wic_pairs: PositiveInt | None


def first_sentences(uses: Iterable[Use], count: int | None) -> list[Use]:
    sentences = groupby(uses, key=lambda use: use.text)
    return [use for _, sentence in islice(sentences, count) for use in sentence]


def source_set(instance: str) -> str:
    """ALL is the union of the test sets, with ids such as `senseval2.d000.s000.t000`."""
    return instance.partition(".")[0]


class SplitParams(Section):
    section = "split"
    dev_share: float = Field(gt=0, le=0.5)
    seed: NonNegativeInt


def dev_instances(ids: Iterable[str], params: SplitParams) -> set[str]:
    """Whole sentences, the same share of each document: half of them have only verbs tagged."""
    documents: dict[str, dict[str, list[str]]] = defaultdict(lambda: defaultdict(list))
    for name in ids:
        document, sentence, _ = name.split(".")
        documents[document][sentence].append(name)
    rng = np.random.default_rng(params.seed)
    shuffled = [d[s] for d in documents.values() for s in rng.permutation(list(d))]
    picks = np.arange(0, len(shuffled), 1 / params.dev_share).astype(int)
    return {name for pick in picks for name in shuffled[pick]}
