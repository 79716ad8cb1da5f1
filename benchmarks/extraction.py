"""CENTERWORD extraction from the project's corpus in librusec's format, whole and a tenth of it."""

import gzip
import os
import tempfile
from functools import partial
from pathlib import Path

from benchmarks.measure import Work, measure, show_ratio
from benchmarks.plain import PlainFinder
from polysem.datasets.uses import read_uses
from polysem.io.corpus import CorpusParams, read_books
from polysem.papers.centerword.contexts import ContextParams, HitFinder
from polysem.papers.centerword.extraction import extract_contexts


def extraction(kind: type[HitFinder], dump: Path, workers: int, fraction: float = 1) -> Work:
    uses = [use for path in Path("data/russe").glob("*.parquet") for use in read_uses(path)]
    finder, out = kind(uses, ContextParams.load()), dump.with_name("contexts.parquet")
    state = Path(tempfile.mkdtemp(dir=dump.parent), "state.sqlite")
    return lambda: extract_contexts(read_books(dump, fraction), finder, out, state, workers)


def reading(dump: Path) -> Work:
    return lambda: sum(map(len, read_books(dump)))


def main() -> None:
    cores = os.cpu_count() or 1
    with tempfile.TemporaryDirectory() as folder:
        dump = Path(folder, "corpus.plain.gz")
        with gzip.open(dump, "wt", 3, encoding="utf-8") as out:
            books = read_books(Path(CorpusParams.load().path))
            out.writelines(f"{number}.fb2 {book}\n" for number, book in enumerate(books))
        plain, one, many, *_ = measure(
            {
                "tokenising every line, one core": partial(extraction, PlainFinder, dump, 1),
                "polysem, one core": partial(extraction, HitFinder, dump, 1),
                f"polysem, {cores} cores": partial(extraction, HitFinder, dump, cores),
                "polysem, one core, a tenth": partial(extraction, HitFinder, dump, 1, 0.1),
                "unpacking and decoding alone": partial(reading, dump),
            }
        ).values()
    show_ratio("polysem / tokenising, per core", plain / one)
    show_ratio(f"{cores} cores / one", one / many)


if __name__ == "__main__":
    main()
