"""`disambiguate` and `induce` from end to end, as shares of their bare encoders' rates.

Each encoder that the command ran, the topics' too, gets every fourth of its texts again, all at
once and already in pieces. The command's time includes loading its models, but not torch.
After the command, a number multiplies the sizes, and names of jobs and models pick among them.
"""

import sys
import tempfile
import time
from collections import defaultdict
from collections.abc import Sequence
from functools import partial
from itertools import product
from pathlib import Path
from unittest.mock import patch

from benchmarks.measure import Work, fresh_cache, measure, show_ratio
from benchmarks.scale import command
from polysem.core.batching import in_groups
from polysem.core.cache import Arrays
from polysem.core.collector import collect_seldom
from polysem.core.files import read_json, write_json, write_lines
from polysem.datasets.uses import read_uses
from polysem.encoder.model import Encoder
from polysem.encoder.passages import Passage
from polysem.io.output import write_table
from polysem.text.english import word_spans

SIZES = {"disambiguate": 100_000, "induce": 5000}  # words; contexts
MODELS = "default", "fast"
FEW = 20  # for a first run, which rounds the encoders' weights into the cache


def write_input(job: str, size: int, folder: Path) -> Path:
    if job == "disambiguate":
        texts = dict.fromkeys(use.text for use in read_uses(Path("data/english/semcor.parquet")))
        first = next(in_groups(texts, lambda text: len(word_spans(text)), size))
        write_lines(folder / "in.txt", (f"{text}\n" for text in first))
        return folder / "in.txt"
    files = (Path(f"data/russe/bts-rnc.{part}.parquet") for part in ("train", "test"))
    uses = [use for file in files for use in read_uses(file)][:size]
    rows = ({"word": use.lemma, "context": use.text} for use in uses)
    write_table(folder / "in.tsv", ["word", "context"], rows)
    return folder / "in.tsv"


def bare_seconds(encoder: Encoder, passages: Sequence[Passage]) -> float:
    start, tokens = time.perf_counter(), [len(passage.ids) for passage in passages]
    encoder.run(passages[::4])
    return (time.perf_counter() - start) * sum(tokens) / sum(tokens[::4])


def compared(job: str, model: str, size: int, folder: Path) -> Work:
    collect_seldom()  # as on the command line
    fresh_cache(folder / "cache")
    whole = command(job, write_input(job, size, folder), "--model", model, "-o", folder / "out.tsv")
    given: dict[Encoder, list[Passage]] = defaultdict(list)
    run = Encoder.run

    def noted(encoder: Encoder, passages: Sequence[Passage], padded: bool = True) -> Arrays:
        given[encoder] += passages
        return run(encoder, passages, padded)

    def work() -> None:
        start = time.perf_counter()
        with patch.object(Encoder, "run", noted):
            whole()
        taken = time.perf_counter() - start
        bare = [(item[0].params.name, bare_seconds(*item)) for item in given.items()]
        write_json(folder / "seconds.json", [taken, bare])

    return work


def timed(label: str, job: str, model: str, size: int) -> tuple[float, list[tuple[str, float]]]:
    """The command's seconds, and each bare encoder's."""
    with tempfile.TemporaryDirectory() as folder:
        measure({f"{job}, {model}, {label}": partial(compared, job, model, size, Path(folder))})
        taken, bare = read_json(Path(folder, "seconds.json"))
    return taken, bare


def main(arguments: list[str]) -> None:
    jobs, models = ([x for x in names if x in arguments] or names for names in (SIZES, MODELS))
    [times] = [float(x) for x in arguments if x not in (*SIZES, *MODELS)] or [1]
    for job, model in product(jobs, models):
        size = int(times * SIZES[job])
        timed("warming up", job, model, FEW)
        taken, bare = timed(f"{size:,}", job, model, size)
        for name, seconds in bare:
            print(f"  {name.rpartition('/')[2]:<42}{seconds:8.1f} s")
        total = sum(seconds for _, seconds in bare)
        show_ratio(f"  the bare encoders / the command's {taken:.0f} s", total / taken)


if __name__ == "__main__":
    main(sys.argv[1:])
