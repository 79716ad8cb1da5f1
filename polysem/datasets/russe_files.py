"""The files that the induction stages share. Each set is in `DATASETS`, each part in `FILES`."""

from collections.abc import Iterator
from functools import cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from polysem.core.use import Use
from polysem.datasets.ari import rows_by_word
from polysem.datasets.russe import DATASETS, FILES, read_senses
from polysem.datasets.uses import read_uses


@cache
def russe_uses(dataset: str, part: str) -> list[Use]:
    return read_uses(Path(f"data/russe/{dataset}.{part}.parquet"))


def word_rows(dataset: str, part: str) -> dict[str, list[int]]:
    return rows_by_word(use.lemma for use in russe_uses(dataset, part))


def has_word(dataset: str, part: str) -> dict[str, list[bool]]:
    """For each word, whether it was found in each of its contexts."""
    uses = russe_uses(dataset, part)
    return {w: [bool(uses[n].form) for n in rows] for w, rows in word_rows(dataset, part).items()}


def word_senses(dataset: str, part: str) -> dict[str, list[str]]:
    """Each word's gold labels. Only a scoring stage may ask for those of test."""
    senses, uses = (
        read_senses(Path("data/raw/russe", dataset, FILES[part])),
        russe_uses(dataset, part),
    )
    return {w: [senses[uses[n].id] for n in ns] for w, ns in word_rows(dataset, part).items()}


def joint_rows(part: str) -> Iterator[tuple[str, str, NDArray[np.intp]]]:
    """Each set's words, with their rows among the part's uses of all sets in a row."""
    offset = 0
    for dataset in DATASETS:
        for word, rows in word_rows(dataset, part).items():
            yield dataset, word, offset + np.array(rows)
        offset += len(russe_uses(dataset, part))
