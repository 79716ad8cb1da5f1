"""From the stored results of the models to each RUSSE word's bag of vectors."""

from collections.abc import Iterator, Mapping
from pathlib import Path

import numpy as np
import pandas as pd

from polysem.formats.russe import DATASETS, FILES
from polysem.induction.source import StoredSource, compute_parts, part_names
from polysem.induction.weights import Bags, Weigher
from stages._russe_files import joint_rows, russe_uses, word_rows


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
                source = StoredSource([uses[n] for n in numbers], decoder, states[own], senses[own])
                parts = compute_parts(part_names(), source)
                bags[word] = weigher.bags(
                    list(rows["tokens"]), list(rows["attention"]), parts, True
                )
            yield f"{dataset}.{part}", bags
