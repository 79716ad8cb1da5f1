"""RUSSE's labelled words, in the vectors that decide on "one sense"."""

from collections.abc import Callable, Mapping
from pathlib import Path

import numpy as np

from polysem.formats.russe import DATASETS
from polysem.induction.thresholds import Word
from polysem.induction.weights import Bags, load_bags
from stages._russe_files import word_senses

BagSource = Callable[[str, str], Mapping[str, Bags]]  # takes a data set and a part


def stored_bags(dataset: str, part: str) -> Mapping[str, Bags]:
    return load_bags(Path(f"data/vectors/{dataset}.{part}.safetensors"))


def gated_words(part: str, source: BagSource = stored_bags) -> list[Word]:
    words: list[Word] = []
    for dataset in DATASETS:
        bags = source(dataset, part)
        words += [(bags[w].gated(), np.array(s)) for w, s in word_senses(dataset, part).items()]
    return words
