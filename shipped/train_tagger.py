"""An encoder's tagger, with the weights that choose lemmas and English WordNet's entries."""

from pathlib import Path

from polysem.core.files import write_json
from polysem.core.processes import is_first
from polysem.datasets.uses import read_uses
from polysem.dictionaries.english import English
from polysem.dictionaries.lemmas import Lemmatizer
from polysem.dictionaries.wordnet import WordNet
from polysem.encoder.states import States
from polysem.fitting.space.params import EncoderSpec, SpaceParams, student_params
from polysem.fitting.tagging.entry_weights import fit_entry_weights, judged_documents
from polysem.fitting.tagging.lemma_weights import fit_lemma_weights
from polysem.fitting.tagging.stored import NETWORK, WEIGHTS, EntryParams, tagger_folder, word_states
from polysem.fitting.tagging.training import EncodedWords, TaggerParams, train_tagger
from polysem.fitting.tagging.words import WordSet, as_wordnet_has_them, set_names
from polysem.heads.projection import head_inputs
from polysem.text.morphologies import morphology
from stages._main import run_shared


def encoded(encoder: str, name: str) -> EncodedWords:
    """In the layers that the encoder's head reads."""
    stored, space = EncoderSpec.named(encoder).encoder.target_layers, SpaceParams.load()
    layers = (space if encoder == space.teacher else student_params(encoder)).layers or stored
    states = States.load(word_states(encoder) / name)
    return EncodedWords(
        WordSet.load(name), head_inputs(states, False, list(map(stored.index, layers)))
    )


def main(encoder: str, pipeline: str = "shipped") -> None:
    is_multilingual = bool(EncoderSpec.named(encoder).multilingual)
    english, rest = (encoded(encoder, name) for name in set_names(is_multilingual))
    taught = (
        english if is_multilingual else english._replace(words=as_wordnet_has_them(english.words))
    )
    data, metrics = EncodedWords.joined([taught, rest]), Path(pipeline, "metrics/taggers", encoder)
    tagger = train_tagger(f"{encoder}_tagger", data, TaggerParams.load(), metrics)
    if not is_first():
        return
    if is_multilingual:
        weights = {"lemmas": fit_lemma_weights(tagger, rest, morphology)}
    else:
        wordnet, uses = (
            WordNet(Path("data/raw/wordnet")),
            read_uses(Path("data/english/semcor.parquet")),
        )
        forms, documents = (
            English(Lemmatizer(wordnet)),
            judged_documents(uses, rest, tagger, wordnet),
        )
        weights = {
            "lemmas": fit_lemma_weights(tagger, english, lambda _: forms),
            "entries": fit_entry_weights(documents, wordnet, EntryParams.load()).model_dump(),
        }
    tagger.save(tagger_folder(encoder) / NETWORK)
    write_json(tagger_folder(encoder) / WEIGHTS, weights)


if __name__ == "__main__":
    run_shared(main)
