"""The tagger that finds parts of speech and multi-word entries in raw text."""

from pathlib import Path

import numpy as np
import torch

from polysem.core.files import read_json
from polysem.datasets.keys import read_keys
from polysem.datasets.semcor import read_word_classes
from polysem.datasets.uses import read_uses
from polysem.dictionaries.wordnet import WordNet
from polysem.disambiguation.tagger import Tagger
from polysem.encoder.model import EncoderParams
from polysem.encoder.states import States
from polysem.training.loop import train
from polysem.tuning.tagger import TaggerParams, tagged_words, tagging_task
from stages._main import run

# For each model: its states, its folder, and the name of its curve.
MODELS = {
    "default": ("data/states/semcor", "models/tagger", "tagger"),
    "fast": ("data/fast_states/semcor", "models/fast/tagger", "fast_tagger"),
}


def main(model: str = "default") -> None:
    source, folder, system = MODELS[model]
    params, states = TaggerParams.load(), States.load(Path(source))
    encoder = EncoderParams(**read_json(Path(source, "states.json"))["encoder"])
    uses, dev_uses = (
        read_uses(Path("data/english/semcor.parquet")),
        read_keys(Path("data/split/dev.key")),
    )
    sentences = read_word_classes(Path("data/raw/semcor"))
    tokenizer, wordnet = encoder.pretrained().splitter(), WordNet(Path("data/raw/wordnet"))
    words, ids = tagged_words(sentences, uses, states, tokenizer, wordnet)
    dev = np.array([name in dev_uses for name in ids])

    torch.manual_seed(params.seed)
    tagger = Tagger(states.tokens.shape[1], params.hidden)
    task = tagging_task(system, tagger, states, words[~dev], words[dev], params)
    train(task, params, Path("metrics"))
    tagger.save(Path(folder))


if __name__ == "__main__":
    run(main)
