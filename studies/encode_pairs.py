"""The default multilingual encoder's states for MCL-WiC's dev pairs, in all but English."""

from pathlib import Path

from polysem.datasets.wic import read_pairs
from polysem.encoder.store import encode_sets
from polysem.fitting.space.params import EncoderSpec, SetParams, SizeSpec
from polysem.fitting.space.sets import write_sets
from polysem.text.window import window
from stages._main import run

OUT = Path("data/studies/pairs")


def main() -> None:
    files, side = sorted(Path("data/raw").glob("mcl_wic*/dev.*.data")), SetParams.load().side
    uses = [use for file in files for pair in read_pairs(file) for use in pair]
    write_sets(OUT, {"pairs": [window(use, side) for use in uses if use.language != "en"]})
    encoder = EncoderSpec.named(SizeSpec.named("default").other).encoder
    encode_sets(encoder, OUT / "uses", ["pairs"], OUT / "states", padded=False)


if __name__ == "__main__":
    run(main)
