"""What `polysem induce` gives for a data set's words, with no option."""

from collections.abc import Mapping, Sequence
from pathlib import Path

import numpy as np

from polysem.core.progress import progress
from polysem.core.use import Use
from polysem.datasets.russe import DATASETS, FILES, write_predictions
from polysem.datasets.russe_files import russe_uses, word_rows
from polysem.datasets.uses import read_uses
from polysem.encoder.states import States
from polysem.induction.engine import Engine
from polysem.senses.projection import head_inputs
from polysem.space_training.sets import SETS, Reading
from polysem.text.languages import RUSSIAN
from polysem.tuning.bags import TOPICS


def shipped_senses(engine: Engine, uses: Sequence[Use]) -> tuple[list[int], bool]:
    """For the uses of one word, with whether its split is doubtful."""
    word, texts = uses[0].lemma.replace("_", " "), [use.text for use in uses]
    positions = [use.start if use.form else None for use in uses]
    found = engine.induce(engine.locate(word, texts, positions, [None] * len(uses)), None, None)
    return found.senses.tolist(), found.is_doubtful


def with_russe(model: Path) -> Engine:
    """The model, which need not encode what the pipeline has stored of RUSSE."""
    engine = Engine(model)
    for head in engine.space.route(RUSSIAN).heads:
        reading = Reading.of(head.folder.name, head.projection)
        for part in filter(reading.has, ("train", "test")):
            head.remember(*reading.load(part))
    if engine.space.has_topics:
        for part in FILES:
            inputs = head_inputs(States.load(TOPICS / part), context=True)
            engine.space.definitions.head.remember(read_uses(SETS / f"{part}.parquet"), inputs)
    return engine


def write_shipped(engine: Engine, folders: Mapping[str, Path]) -> None:
    """RUSSE's predictions, into each part's folder."""
    for part, folder in folders.items():
        for dataset in DATASETS:
            uses, words = russe_uses(dataset, part), word_rows(dataset, part)
            senses = np.ones(len(uses), dtype=int)
            for rows in progress(f"{dataset} {part}", words.values(), unit="word"):
                senses[rows] = shipped_senses(engine, [uses[row] for row in rows])[0]
            write_predictions(folder / f"{dataset}.shipped.{part}.csv", uses, senses.tolist())
