"""`disambiguate` and `induce` from end to end, as shares of their bare encoders' rates.

A bare encoder gets every fourth text that the command gave it, all at once and already in pieces.
A number after the command multiplies the sizes.
"""

import sys
import tempfile
import time
from collections import defaultdict
from collections.abc import Sequence
from functools import partial
from pathlib import Path
from unittest.mock import patch

from benchmarks.measure import Work, fresh_cache, measure, show_ratio
from benchmarks.scale import command
from polysem.core.cache import Arrays
from polysem.core.files import read_json, write_json, write_lines
from polysem.datasets.uses import read_uses
from polysem.encoder.model import Encoder
from polysem.encoder.passages import Passage
from polysem.io.output import write_table

SIZES = {"default": 800, "fast": 3200}  # sentences, or contexts


def write_input(job: str, size: int, folder: Path) -> Path:
    if job == "disambiguate":
        texts = dict.fromkeys(use.text for use in read_uses(Path("data/english/semcor.parquet")))
        write_lines(folder / "in.txt", (f"{text}\n" for text in list(texts)[:size]))
        return folder / "in.txt"
    uses = read_uses(Path("data/russe/bts-rnc.train.parquet"))[:size]
    rows = ({"word": use.lemma, "context": use.text} for use in uses)
    write_table(folder / "in.tsv", ["word", "context"], rows)
    return folder / "in.tsv"


def compared(job: str, model: str, size: int, folder: Path) -> Work:
    fresh_cache(folder / "cache")
    whole = command(job, write_input(job, size, folder), "--model", model, "-o", folder / "out.tsv")
    given: dict[Encoder, list[Passage]] = defaultdict(list)
    run = Encoder.run

    def noted(encoder: Encoder, passages: Sequence[Passage], padded: bool = True) -> Arrays:
        given[encoder] += passages
        return run(encoder, passages, padded)

    def work() -> None:
        start, bare = time.perf_counter(), 0.0
        with patch.object(Encoder, "run", noted):
            whole()
        taken = time.perf_counter() - start
        for encoder, passages in given.items():
            start, tokens = time.perf_counter(), [len(passage.ids) for passage in passages]
            encoder.run(passages[::4])
            bare += (time.perf_counter() - start) * sum(tokens) / sum(tokens[::4])
        write_json(folder / "seconds.json", [taken, bare])

    return work


def main(times: float = 1) -> None:
    for job in ("disambiguate", "induce"):
        for model, size in SIZES.items():
            with tempfile.TemporaryDirectory() as folder:
                count = int(times * size)
                setup = partial(compared, job, model, count, Path(folder))
                measure({f"{job}, {model}, {count:,}": setup})
                taken, bare = read_json(Path(folder, "seconds.json"))
            show_ratio(f"  the bare encoder / the command's {taken:.0f} s", bare / taken)


if __name__ == "__main__":
    main(*map(float, sys.argv[1:]))
