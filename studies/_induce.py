"""The main pipeline's search and clustering, on a study's attention or sense vectors."""

from collections.abc import Mapping
from pathlib import Path

import pandas as pd

from polysem.errors import PolysemError
from polysem.files import write_json
from polysem.formats.russe import FILES
from polysem.induction.search import ClusterParams
from polysem.induction.statistics import WordStatistics
from polysem.induction.thresholds import Thresholds
from polysem.induction.weights import Weigher, WeightParams
from polysem.induction.word_vectors import load_word_vectors
from stages._bags import make_bags
from stages._cluster import Search
from stages._gated import BagSource


def attention_tables() -> dict[str, pd.DataFrame]:
    return {p.stem: pd.read_parquet(p) for p in sorted(Path("data/attention").glob("*.parquet"))}


def main_weigher() -> Weigher:
    return Weigher(
        load_word_vectors(Path("models/word_vectors")),
        WordStatistics.load(Path("models/word_statistics.parquet")),
        WordStatistics.load(Path("models/context_statistics.parquet")),
        WeightParams.load(),
    )


def study_bags(tables: Mapping[str, pd.DataFrame], sense_vectors: Path) -> BagSource:
    bags = dict(make_bags(main_weigher(), tables, sense_vectors))
    return lambda dataset, part: bags[f"{dataset}.{part}"]


def induce(
    study: str, methods: list[str], bags: BagSource, thresholds: Thresholds | None = None
) -> Search:
    params = ClusterParams.load()
    if unknown := [name for name in methods if name not in params.methods]:
        raise PolysemError(f"the study {study} names {unknown[0]}, which cluster.methods lacks")
    chosen = params.model_copy(update={"methods": {m: params.methods[m] for m in methods}})
    search = Search(chosen, bags)
    search.predict(dict.fromkeys(FILES, Path("data/studies/wsi", study)), thresholds)
    write_json(Path(f"studies/metrics/choices/{study}.json"), search.choices())
    return search
