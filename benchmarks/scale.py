"""Time and memory at a size and at ten times that. Name some of the jobs to run only those."""

import sys
import tempfile
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd

from benchmarks.measure import Work, measure, show_ratio
from polysem.cli.main import main as polysem
from polysem.core.files import write_lines
from polysem.io.output import write_table
from polysem.papers.centerword.extraction import ROW_GROUP, write_contexts
from polysem.text.russian import CENTERWORD

COPIES = 100


def command(*arguments: object) -> Work:
    def work() -> None:
        if polysem(list(map(str, arguments))):
            sys.exit(1)

    return work


def induce(folder: Path, size: int) -> Work:
    """Each context stands many times in a row. That spares the encoder, and no other step."""
    texts = pd.read_parquet("data/contexts.parquet")["context"].str.replace(CENTERWORD, "замок")
    rows = ({"word": "замок", "context": texts[n // COPIES]} for n in range(size))
    write_table(folder / "in.tsv", ["word", "context"], rows)
    return command("induce", folder / "in.tsv", "-o", folder / "out.tsv")


def disambiguate(folder: Path, size: int) -> Work:
    """A hundred sentences over and over."""
    texts = pd.read_parquet("data/english/semcor.parquet")["text"].unique()[:COPIES]
    for name, count in {"warm.txt": COPIES, "in.txt": size}.items():
        write_lines(folder / name, (f"{texts[n % len(texts)]}\n" for n in range(count)))
    options = "--model", "fast", "-o", folder / "out.tsv"
    command("disambiguate", folder / "warm.txt", *options)()
    return command("disambiguate", folder / "in.txt", *options)


def stream(folder: Path, size: int) -> Work:
    """From a file of contexts, drawn from the project's, to the first steps of training."""
    from benchmarks.training import centerword

    real, rng = pd.read_parquet("data/contexts.parquet"), np.random.default_rng(0)

    def parts() -> Iterator[pd.DataFrame]:
        for start in range(0, size, ROW_GROUP):
            part = real.sample(min(ROW_GROUP, size - start), replace=True, random_state=rng)
            yield part.assign(dev=start + np.arange(len(part)) < 10_000)

    write_contexts(folder / "contexts.parquet", parts())
    return lambda: centerword(False, folder / "contexts.parquet")()


JOBS: dict[str, tuple[Callable[[Path, int], Work], int, str]] = {
    "induce": (induce, 10_000, "contexts"),
    "disambiguate": (disambiguate, 300, "sentences"),
    "stream": (stream, 1_200_000, "contexts"),
}


def main(names: list[str]) -> None:
    for name in names or JOBS:
        setup, size, unit = JOBS[name]
        with tempfile.TemporaryDirectory(dir="data") as folder:
            sizes = size, 10 * size
            setups = {f"{name}, {n:,} {unit}": partial(setup, Path(folder), n) for n in sizes}
            small, large = measure(setups).values()
        show_ratio(f"{name}, time for ten times the size", large / small)


if __name__ == "__main__":
    main(sys.argv[1:])
