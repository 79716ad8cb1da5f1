"""What `polysem induce` gives for a data set's words, with no option."""

from collections.abc import Mapping, Sequence
from pathlib import Path

import numpy as np

from polysem.core.progress import progress
from polysem.core.use import Use
from polysem.datasets.russe import DATASETS, write_predictions
from polysem.datasets.russe_files import russe_uses, word_rows
from polysem.datasets.uses import read_uses
from polysem.induction.engine import Engine
from polysem.senses.multilingual import load_states


def shipped_senses(engine: Engine, uses: Sequence[Use]) -> list[int]:
    """For the uses of one word."""
    word, texts = uses[0].lemma.replace("_", " "), [use.text for use in uses]
    positions = [use.start if use.form else None for use in uses]
    language, located = engine.locate(word, texts, positions)
    return engine.induce(language, located, None, None)[0].tolist()


def write_shipped(model: Path, sets: Path, states: Path, folders: Mapping[str, Path]) -> None:
    """RUSSE's predictions, into each part's folder. `states` are those of `sets`."""
    engine = Engine(model)
    encoder = engine.russian.encoder
    for part, folder in folders.items():
        stored = load_states(states / part, encoder.projection.config["encoder"]["target_layers"])
        encoder.remember(read_uses(sets / f"{part}.parquet"), stored)
        for dataset in DATASETS:
            uses, words = russe_uses(dataset, part), word_rows(dataset, part)
            senses = np.ones(len(uses), dtype=int)
            for rows in progress(f"{dataset} {part}", words.values(), unit="word"):
                senses[rows] = shipped_senses(engine, [uses[row] for row in rows])
            write_predictions(folder / f"{dataset}.shipped.{part}.csv", uses, senses.tolist())
