"""Time and memory at a size and at ten times that. Name some of the jobs to run only those."""

import sys
import tempfile
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd

from benchmarks.measure import Work, fresh_cache, measure, show_ratio
from polysem import Workspace
from polysem.cli.main import main as polysem
from polysem.core.files import write_lines
from polysem.io.output import write_table
from polysem.papers.centerword.extraction import ROW_GROUP, write_contexts
from polysem.text.russian import CENTERWORD

COPIES, WORD = 100, "замок"
DEFINITIONS = "a fortified home of a lord", "a device that keeps a door shut"


def command(*arguments: object) -> Work:
    def work() -> None:
        if polysem(list(map(str, arguments))):
            sys.exit(1)

    return work


def repeated(folder: Path, size: int) -> Path:
    """Each context stands many times in a row. That spares the encoder, and no other step."""
    texts = pd.read_parquet("data/contexts.parquet")["context"].str.replace(CENTERWORD, WORD)
    rows = ({"word": WORD, "context": texts[n // COPIES]} for n in range(size))
    write_table(folder / "in.tsv", ["word", "context"], rows)
    return folder / "in.tsv"


def induce(folder: Path, size: int) -> Work:
    return command("induce", repeated(folder, size), "-o", folder / "out.tsv")


def dictionary(folder: Path, size: int) -> Work:
    write_lines(folder / "entry.tsv", ["word\tdefinition", *(f"{WORD}\t{d}" for d in DEFINITIONS)])
    options = "--dictionary", folder / "entry.tsv", "-o", folder / "out.tsv"
    return command("induce", repeated(folder, size), *options)


def embed(folder: Path, size: int) -> Work:
    return command("embed", repeated(folder, size), "-o", folder / "out.parquet")


def serve(folder: Path, size: int) -> Work:
    """The workbench's part of `serve`: looking a word up."""
    source = repeated(folder, size)
    return lambda: Workspace(source, folder / "store").open(WORD).labels()


def change(folder: Path, size: int) -> Work:
    """The project's contexts of so many words, each dealt to two groups."""
    real = pd.read_parquet("data/contexts.parquet")
    uses = real[real["word"].isin(real["word"].value_counts().index[:size])].groupby("word")
    rows = (
        {"word": word, "context": text.replace(CENTERWORD, str(word)), "half": "ab"[n % 2]}
        for word, word_uses in uses
        for n, text in enumerate(word_uses["context"][:COPIES])
    )
    write_table(folder / "in.tsv", ["word", "context", "half"], rows)
    options = "--by", "half", "--model", "fast", "-o", folder / "out.tsv"
    return command("change", folder / "in.tsv", *options)


def disambiguate(folder: Path, size: int) -> Work:
    """A hundred sentences over and over."""
    texts = pd.read_parquet("data/english/semcor.parquet")["text"].unique()[:COPIES]
    write_lines(folder / "in.txt", (f"{texts[n % len(texts)]}\n" for n in range(size)))
    return command("disambiguate", folder / "in.txt", "--model", "fast", "-o", folder / "out.tsv")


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
    "dictionary": (dictionary, 5_000, "contexts"),
    "embed": (embed, 10_000, "contexts"),
    "serve": (serve, 1_000, "contexts"),
    "change": (change, 4, "words"),
    "disambiguate": (disambiguate, 300, "sentences"),
    "stream": (stream, 1_200_000, "contexts"),
}


def cold(name: str, home: Path, size: int) -> Work:
    (folder := home / str(size)).mkdir()
    fresh_cache(folder / "cache")
    return JOBS[name][0](folder, size)


def main(names: list[str]) -> None:
    for name in names or JOBS:
        _, size, unit = JOBS[name]
        with tempfile.TemporaryDirectory(dir="data") as folder:
            sizes = size, 10 * size
            setups = {f"{name}, {n:,} {unit}": partial(cold, name, Path(folder), n) for n in sizes}
            small, large = measure(setups).values()
        show_ratio(f"{name}, time for ten times the size", large / small)


if __name__ == "__main__":
    main(sys.argv[1:])
