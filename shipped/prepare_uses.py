"""The sets of uses that an encoder reads."""

from polysem.fitting.space.params import EncoderSpec, SetParams
from polysem.fitting.space.sets import DEFINITIONS, encoder_data, write_sets
from polysem.fitting.space.topics import TopicParams
from polysem.fitting.space.uses import english_sets, multilingual_sets
from polysem.fitting.suite import suite_windows
from stages._main import run


def main(encoder: str) -> None:
    sizes = EncoderSpec.named(encoder).multilingual
    sets = multilingual_sets(sizes, SetParams.load()) if sizes else english_sets()
    sets |= suite_windows(is_multilingual=bool(sizes))
    if encoder == TopicParams.load().encoder:
        sets["definitions"] = DEFINITIONS.uses("definitions")
    write_sets(encoder_data(encoder), sets)


if __name__ == "__main__":
    run(main)
