"""An encoder's states for all its sets."""

from polysem.encoder.store import encode_sets
from polysem.fitting.space.params import EncoderSpec
from polysem.fitting.space.sets import encoder_data
from stages._main import run_shared


def main(encoder: str) -> None:
    """English is padded as in the root pipeline, with which it shares shards."""
    spec, folder = EncoderSpec.named(encoder), encoder_data(encoder)
    names = sorted(path.stem for path in folder.glob("uses/*.parquet"))
    encode_sets(spec.encoder, folder / "uses", names, folder / "states", not spec.multilingual)


if __name__ == "__main__":
    run_shared(main)
