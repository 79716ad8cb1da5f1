"""From the stored results of the models to each RUSSE word's bag of vectors."""

from collections.abc import Callable, Iterator, Mapping
from pathlib import Path

import numpy as np
import pandas as pd

from polysem.datasets.russe import DATASETS, FILES
from polysem.datasets.russe_files import joint_rows, russe_uses, word_rows, word_senses
from polysem.induction.source import StoredSource, compute_parts, part_names
from polysem.induction.thresholds import Word
from polysem.papers.centerword.statistics import WordStatistics
from polysem.papers.centerword.weights import Bags, Weigher, WeightParams, load_bags
from polysem.papers.centerword.word_vectors import load_word_vectors

BagSource = Callable[[str, str], Mapping[str, Bags]]  # takes a data set and a part


def attention_tables() -> dict[str, pd.DataFrame]:
    """The main pipeline's, by `DATASET.PART`."""
    return {p.stem: pd.read_parquet(p) for p in sorted(Path("data/attention").glob("*.parquet"))}


def make_bags(
    weigher: Weigher, tables: Mapping[str, pd.DataFrame], sense_vectors: Path
) -> Iterator[tuple[str, dict[str, Bags]]]:
    """`tables` hold the attention for each `DATASET.PART`, and the result has the same names."""
    for part in FILES:
        states, senses = (np.load(sense_vectors / f"{part}.{n}.npy") for n in ("states", "senses"))
        joint = {(dataset, word): rows for dataset, word, rows in joint_rows(part)}
        for dataset in DATASETS:
            uses, bags = russe_uses(dataset, part), {}
            for word, numbers in word_rows(dataset, part).items():
                rows, own = tables[f"{dataset}.{part}"].iloc[numbers], joint[dataset, word]
                decoder = np.stack(list(rows["decoder"]))
                source = StoredSource(
                    weigher.params, [uses[n] for n in numbers], decoder, states[own], senses[own]
                )
                parts = compute_parts(part_names(), source)
                bags[word] = weigher.bags(
                    list(rows["tokens"]), list(rows["attention"]), parts, True
                )
            yield f"{dataset}.{part}", bags


def stored_bags(dataset: str, part: str) -> Mapping[str, Bags]:
    return load_bags(Path(f"data/vectors/{dataset}.{part}.safetensors"))


def study_bags(tables: Mapping[str, pd.DataFrame], sense_vectors: Path) -> BagSource:
    """With the main pipeline's word vectors and counts."""
    weigher = Weigher(
        load_word_vectors(Path("models/word_vectors")),
        WordStatistics.load(Path("models/word_statistics.parquet")),
        WordStatistics.load(Path("models/context_statistics.parquet")),
        WeightParams.load(),
    )
    bags = dict(make_bags(weigher, tables, sense_vectors))
    return lambda dataset, part: bags[f"{dataset}.{part}"]


def gated_words(part: str, source: BagSource = stored_bags) -> list[Word]:
    """The labelled words, in the vectors that decide on "one sense"."""
    words: list[Word] = []
    gate = WeightParams.load().gate.weighting()
    for dataset in DATASETS:
        bags = source(dataset, part)
        senses = word_senses(dataset, part)
        words += [(bags[word].vectors(gate), np.array(own)) for word, own in senses.items()]
    return words
