"""The sets of uses that an encoder reads."""

from polysem.fitting.space.params import EncoderSpec, SetParams
from polysem.fitting.space.sets import encoder_data, write_sets
from polysem.fitting.space.uses import english_sets, multilingual_sets
from stages._main import run


def main(encoder: str) -> None:
    sizes = EncoderSpec.named(encoder).multilingual
    sets = multilingual_sets(sizes, SetParams.load()) if sizes else english_sets()
    write_sets(encoder_data(encoder), sets)


if __name__ == "__main__":
    run(main)
