"""The tagger that finds parts of speech and multi-word entries in raw text."""

import inspect
from pathlib import Path

import numpy as np
import torch

from polysem.disambiguation.tagger import Tagger, TaggerParams, tagged_words, tagging_task
from polysem.encoder.pretrained import load_tokenizer
from polysem.encoder.states import States
from polysem.files import content_key, read_json, write_json
from polysem.formats.keys import read_keys
from polysem.formats.semcor import read_word_classes
from polysem.formats.uses import read_uses
from polysem.training.loop import fit
from polysem.training.tracking import live_curve
from stages._main import run

# For each model: its states, its folder, and the name of its curve.
MODELS = {
    "default": ("data/states/semcor", "models/tagger", "tagger"),
    "fast": ("data/fast_states/semcor", "models/fast/tagger", "fast_tagger"),
}


def main(model: str = "default") -> None:
    source, folder, system = MODELS[model]
    params, states = TaggerParams.load(), States.load(Path(source))
    summary = read_json(Path(source, "states.json"))
    uses, dev_uses = (
        read_uses(Path("data/english/semcor.parquet")),
        read_keys(Path("data/split/dev.key")),
    )
    sentences = read_word_classes(Path("data/raw/semcor"))
    words, ids = tagged_words(sentences, uses, states, load_tokenizer(summary["encoder"]["name"]))
    dev = np.array([name in dev_uses for name in ids])

    torch.manual_seed(params.seed)
    tagger = Tagger(states.tokens.shape[1], params.hidden)
    code = [Path(inspect.getfile(part)) for part in (Tagger, fit)]
    key = content_key(summary, words.tolist(), dev.tolist(), params.model_dump(), code)
    with live_curve(system) as listener:
        task = tagging_task(tagger, states, words[~dev], words[dev], params, key)
        curve, best = fit(task, params, listener)
    tagger.save(Path(folder))
    write_json(Path(f"metrics/curves/{system}.json"), curve)
    write_json(Path(f"metrics/training/{system}.json"), best)


if __name__ == "__main__":
    run(main)
