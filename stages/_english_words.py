"""The sampled English words of one set, as sense vectors and as raw states."""

from dataclasses import replace
from pathlib import Path

import numpy as np

from polysem.encoder.states import States
from polysem.errors import PolysemError
from polysem.formats.keys import read_keys
from polysem.formats.uses import read_uses
from polysem.heads.projection import Projection
from polysem.induction.english_words import EnglishInductionParams, as_words, sample_words
from polysem.induction.thresholds import Word


def english_words(name: str, keys: Path, params: EnglishInductionParams) -> dict[str, list[Word]]:
    words = sample_words(read_uses(Path(f"data/english/{name}.parquet")), read_keys(keys), params)
    if not words:
        raise PolysemError(f"{keys} has no word to induce: lower english_induction.min_uses")
    stored, rows = States.load(Path("data/states", name)), [n for own, _ in words for n in own]
    states = States.targets_of(replace(stored, targets=stored.targets[rows]))
    senses = [labels for _, labels in words]
    return {
        "bert_states": as_words(states.targets[:, 0].astype(np.float32), senses),
        "head": as_words(Projection.load(Path("models/wsd/best")).vectors(states), senses),
    }
