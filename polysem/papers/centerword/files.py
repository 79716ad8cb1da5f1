"""The files in which the stages of induction pass RUSSE's contexts on."""

from collections.abc import Callable, Mapping
from pathlib import Path

import numpy as np
import pandas as pd

from polysem.datasets.ari import rows_by_word
from polysem.papers.centerword.statistics import WordStatistics
from polysem.papers.centerword.weights import Bags, Weigher, WeightParams, load_bags
from polysem.papers.centerword.word_vectors import load_word_vectors

BagSource = Callable[[str, str], Mapping[str, Bags]]  # takes a data set and a part


def attention_tables() -> dict[str, pd.DataFrame]:
    """By `DATASET.PART`: each context's word, tokens, attention and decoder vector."""
    return {p.stem: pd.read_parquet(p) for p in sorted(Path("data/attention").glob("*.parquet"))}


def stored_weigher() -> Weigher:
    return Weigher(
        load_word_vectors(Path("models/word_vectors")),
        WordStatistics.load(Path("models/word_statistics.parquet")),
        WordStatistics.load(Path("models/context_statistics.parquet")),
        WeightParams.load(),
    )


def make_bags(weigher: Weigher, table: pd.DataFrame) -> dict[str, Bags]:
    """For each word of such a table, whose contexts the weigher's background has counted."""
    bags = {}
    for word, numbers in rows_by_word(table["word"]).items():
        rows = table.iloc[numbers]
        parts = {"decoder": np.stack(list(rows["decoder"]))}
        bags[word] = weigher.bags(list(rows["tokens"]), list(rows["attention"]), parts, True)
    return bags


def stored_bags(dataset: str, part: str) -> Mapping[str, Bags]:
    return load_bags(Path(f"data/vectors/{dataset}.{part}.safetensors"))
