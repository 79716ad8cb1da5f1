"""An encoder's states of the words that its tagger learns from."""

from polysem.encoder.store import encode_sets
from polysem.fitting.space.params import EncoderSpec
from polysem.fitting.tagging.stored import word_states
from polysem.fitting.tagging.words import WORDS, set_names
from stages._main import run_shared


def main(encoder: str) -> None:
    spec = EncoderSpec.named(encoder)
    params = spec.encoder.model_copy(update={"token_layers": []})
    encode_sets(params, WORDS / "uses", set_names(bool(spec.multilingual)), word_states(encoder))


if __name__ == "__main__":
    run_shared(main)
