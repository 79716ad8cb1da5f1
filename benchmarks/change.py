"""`polysem change` for 200 words of `classics`, beside the time that its encoder takes in that run.

The words are those that it picks itself, with 50 uses from `ruslit` and 50 from the rest. An
argument names another model than `default`.
"""

import shutil
import sys
import tempfile
import time
from collections.abc import Sequence
from functools import partial
from pathlib import Path
from unittest.mock import patch

from benchmarks.measure import Work, fresh_cache, measure, show_ratio
from polysem.cli.main import main as polysem
from polysem.core.files import write_lines
from polysem.core.use import Use
from polysem.encoder.model import Encoder
from polysem.encoder.states import States

CORPUS = Path("data/raw/corpus")


def change(model: str = "default") -> Work:
    folder, seconds, encode = Path(tempfile.mkdtemp(dir="data")), [], Encoder.encode
    fresh_cache(folder / "cache")
    files = (file.relative_to(CORPUS).as_posix() for file in CORPUS.rglob("*.*"))
    rows = (f"{name}\t{'ruslit' if name.startswith('ruslit/') else 'rest'}" for name in files)
    write_lines(folder / "parts.tsv", ["file\tpart", *rows])

    def timed(self: Encoder, uses: Sequence[Use], padded: bool = True) -> States:
        start, states = time.perf_counter(), encode(self, uses, padded)
        seconds.append(time.perf_counter() - start)
        return states

    def work() -> None:
        options = f"--by part --top 200 --uses 50 --model {model} -o {folder}/out.tsv"
        start = time.perf_counter()
        with patch.object(Encoder, "encode", timed):
            polysem(["change", str(CORPUS), "--metadata", f"{folder}/parts.tsv", *options.split()])
        print(f"encoding: {sum(seconds):.0f} s")
        show_ratio("all of it, over its encoding", (time.perf_counter() - start) / sum(seconds))
        shutil.rmtree(folder)

    return work


if __name__ == "__main__":
    measure({"change, 200 words": partial(change, *sys.argv[1:])})
