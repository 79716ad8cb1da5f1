"""From the stored results of the models to each RUSSE word's bag of vectors."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache, partial
from itertools import groupby
from pathlib import Path

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from polysem.core.use import Use
from polysem.datasets.russe import DATASETS, FILES
from polysem.datasets.russe_files import joint_rows, russe_uses, word_rows, word_senses
from polysem.encoder.states import States
from polysem.induction.clustering import Vectors
from polysem.induction.source import Floats, compute_parts, part_names
from polysem.papers.centerword.statistics import WordStatistics
from polysem.papers.centerword.weights import Bags, Weigher, WeightParams, load_bags
from polysem.papers.centerword.word_vectors import load_word_vectors
from polysem.senses.definitions import topics_of
from polysem.senses.projection import head_inputs
from polysem.tuning.thresholds import Labelled

TOPICS = Path("data/topic_states")
BagSource = Callable[[str, str], Mapping[str, Bags]]  # takes a data set and a part


def attention_tables() -> dict[str, pd.DataFrame]:
    """The main pipeline's, by `DATASET.PART`."""
    return {p.stem: pd.read_parquet(p) for p in sorted(Path("data/attention").glob("*.parquet"))}


@dataclass
class _StoredSource:
    """One word's rows of the stored vectors. A file is read only if a part asks for it."""

    params: WeightParams
    uses: Sequence[Use]
    decoder: Floats
    read: Callable[[str], Floats]
    rows: NDArray[np.intp]

    @property
    def states(self) -> Floats:
        return self.read("states")[self.rows]

    @property
    def senses(self) -> Floats:
        return self.read("senses")[self.rows]

    @property
    def topics(self) -> Floats:
        return self.read("topics")[self.rows]


def _stored_view(sense_vectors: Path, part: str, view: str) -> Floats:
    return (
        stored_topics(part) if view == "topics" else np.load(sense_vectors / f"{part}.{view}.npy")
    )


def make_bags(
    weigher: Weigher,
    tables: Mapping[str, pd.DataFrame],
    sense_vectors: Path,
    names: Sequence[str] | None = None,
) -> Iterator[tuple[str, dict[str, Bags]]]:
    """`tables` hold the attention for each `DATASET.PART`, and the result has the same names.

    The bags get the parts in `names`, or else all.
    """
    for part in FILES:
        read = cache(partial(_stored_view, sense_vectors, part))
        joint = {(dataset, word): rows for dataset, word, rows in joint_rows(part)}
        for dataset in DATASETS:
            uses, bags = russe_uses(dataset, part), {}
            for word, numbers in word_rows(dataset, part).items():
                rows, own = tables[f"{dataset}.{part}"].iloc[numbers], [uses[n] for n in numbers]
                decoder = np.stack(list(rows["decoder"]))
                source = _StoredSource(weigher.params, own, decoder, read, joint[dataset, word])
                parts = compute_parts(part_names() if names is None else names, source)
                bags[word] = weigher.bags(
                    list(rows["tokens"]), list(rows["attention"]), parts, True
                )
            yield f"{dataset}.{part}", bags


def stored_topics(name: str, with_target: bool = False) -> Floats:
    return topics_of(head_inputs(States.load(TOPICS / name), context=True), with_target)


def stored_bags(dataset: str, part: str) -> Mapping[str, Bags]:
    return load_bags(Path(f"data/vectors/{dataset}.{part}.safetensors"))


def study_bags(
    tables: Mapping[str, pd.DataFrame], sense_vectors: Path, names: Sequence[str] | None = None
) -> BagSource:
    """With the main pipeline's word vectors and counts."""
    weigher = Weigher(
        load_word_vectors(Path("models/word_vectors")),
        WordStatistics.load(Path("models/word_statistics.parquet")),
        WordStatistics.load(Path("models/context_statistics.parquet")),
        WeightParams.load(),
    )
    bags = dict(make_bags(weigher, tables, sense_vectors, names))
    return lambda dataset, part: bags[f"{dataset}.{part}"]


def labelled_words(part: str, vectors: Vectors, bags: BagSource | None = None) -> list[Labelled]:
    """RUSSE's words, from the sense vectors of a whole part. `bags` give the second view."""
    gate, words = WeightParams.load().gate.weighting(), []
    for dataset, own in groupby(joint_rows(part), lambda word: word[0]):
        senses, uses = word_senses(dataset, part), russe_uses(dataset, part)
        found, numbers = bags(dataset, part) if bags else {}, word_rows(dataset, part)
        for _, word, rows in own:
            views = [vectors[rows], *([found[word].vectors(gate)] if bags else [])]
            words.append(Labelled([uses[n] for n in numbers[word]], views, np.array(senses[word])))
    return words
