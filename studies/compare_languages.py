"""What `polysem compare` gives for MCL-WiC's test files, with one size, on every n-th pair."""

from pathlib import Path

from polysem.core.files import write_json
from polysem.core.progress import progress
from polysem.datasets.wic import read_pairs
from polysem.model.sense_space import SenseSpace
from stages._main import run


def main(size: str, every: str) -> None:
    space, chances = SenseSpace(Path("models", size)), {}
    for file in progress("compare", sorted(Path("data/raw/mcl_wic_more").glob("test.*.data"))):
        verdicts = space.compare_uses(list(read_pairs(file))[:: int(every)])
        chances[file.stem.partition(".")[2]] = [verdict.probability for verdict in verdicts]
    write_json(Path(f"data/studies/mcl_wic/{size}.json"), {"every": int(every), "sets": chances})


if __name__ == "__main__":
    run(main)
