"""The multilingual encoder's states for MCL-WiC's dev pairs, in all languages but English."""

from pathlib import Path

from polysem.datasets.sense_sets import SenseSetParams
from polysem.datasets.uses import write_uses
from polysem.datasets.wic import read_pairs
from polysem.encoder.model import SenseEncoderParams
from polysem.encoder.store import encode_sets
from polysem.text.window import window
from stages._main import run

OUT = Path("data/studies/pairs")


def main() -> None:
    files, side = sorted(Path("data/raw").glob("mcl_wic*/dev.*.data")), SenseSetParams.load().side
    uses = [use for file in files for pair in read_pairs(file) for use in pair]
    write_uses(OUT / "pairs.parquet", [window(use, side) for use in uses if use.language != "en"])
    encode_sets(SenseEncoderParams.load(), OUT, ["pairs"], OUT, padded=False)


if __name__ == "__main__":
    run(main)
