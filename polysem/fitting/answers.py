"""What `polysem disambiguate` and `polysem induce` give for a data set, with no option."""

from collections.abc import Mapping, Sequence
from itertools import groupby
from pathlib import Path

import numpy as np

from polysem.core.progress import progress
from polysem.core.use import Use
from polysem.datasets.russe import DATASETS, write_predictions
from polysem.datasets.russe_files import russe_uses, word_rows
from polysem.datasets.scoring import Keys
from polysem.datasets.uses import read_uses
from polysem.disambiguation.disambiguator import Disambiguator
from polysem.induction.senses import induce
from polysem.induction.views import Views
from polysem.model.hits import locate
from polysem.model.model import Model
from polysem.text.languages import detect


def all_words_answers(model: Disambiguator) -> Keys:
    uses = read_uses(Path("data/english/all_words.parquet"))
    results = model.disambiguate_uses(uses, detect([use.text for use in uses]))
    pairs = progress("disambiguate", zip(uses, results, strict=True), total=len(uses))
    return {use.id: [result.sense_key] for use, result in pairs if result.sense_key}


def answer_from_raw_text(
    disambiguator: Disambiguator, document: Sequence[Use]
) -> dict[str, tuple[str, float]]:
    """Each instance gets the key and the score of the first answer that overlaps it."""
    text = ""
    spans: dict[str, range] = {}
    for sentence, uses in groupby(document, lambda use: use.text):
        spans |= {use.id: range(len(text) + use.start, len(text) + use.end) for use in uses}
        text += f"{sentence} "
    owners = {place: name for name, span in spans.items() for place in span}
    answers: dict[str, tuple[str, float]] = {}
    for result in disambiguator.disambiguate(text):
        for place in range(result.start, result.end):
            if place in owners and result.sense_key and result.score:
                answers.setdefault(owners[place], (result.sense_key, result.score))
    return answers


def induced_senses(model: Model, uses: Sequence[Use]) -> list[int]:
    """For the uses of one word."""
    word, texts = uses[0].lemma.replace("_", " "), [use.text for use in uses]
    positions = [use.start if use.form else None for use in uses]
    located = locate(model, word, texts, positions, [None] * len(uses))
    return list(induce(Views(model, located)).senses.tolist())


def write_russe_senses(model: Model, folders: Mapping[str, Path]) -> None:
    """Into each part's folder."""
    for part, folder in folders.items():
        for dataset in DATASETS:
            uses, words = russe_uses(dataset, part), word_rows(dataset, part)
            senses = np.ones(len(uses), dtype=int)
            for rows in progress(f"{dataset} {part}", words.values(), unit="word"):
                senses[rows] = induced_senses(model, [uses[row] for row in rows])
            write_predictions(folder / f"{dataset}.shipped.{part}.csv", uses, senses.tolist())
