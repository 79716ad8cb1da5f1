"""Tagging one sentence with a dictionary of 200,000 senses, beside one of ten, twice each."""

import tempfile
from functools import partial
from pathlib import Path

from benchmarks.measure import Work, measure
from benchmarks.scale import command
from polysem.core.files import write_lines

SIZES = 10, 200_000


def tag(folder: Path, size: int) -> Work:
    options = "--dictionary", folder / f"{size}.tsv", "-o", folder / "out.tsv"
    return command("disambiguate", "The mouse ran under the stove.", *options)


def main() -> None:
    with tempfile.TemporaryDirectory(dir="data") as name:
        for size in SIZES:
            rows = (
                f"{f'word{n // 4}' if n > 3 else 'mouse'}\ta thing of kind {n}" for n in range(size)
            )
            write_lines(Path(name, f"{size}.tsv"), ["word\tdefinition", *rows])
        runs = [(size, time) for time in ("first", "second") for size in SIZES]
        seconds = measure(
            {f"{n:,} senses, {time} time": partial(tag, Path(name), n) for n, time in runs}
        )
    *_, small, large = seconds.values()
    print(f"the large one takes {large - small:.1f} s more")


if __name__ == "__main__":
    main()
