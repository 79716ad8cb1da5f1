"""What `polysem disambiguate` gives for a test set."""

from collections.abc import Sequence
from itertools import groupby
from pathlib import Path

from polysem.core.progress import progress
from polysem.core.use import Use
from polysem.datasets.scoring import Keys
from polysem.datasets.uses import read_uses
from polysem.disambiguation.disambiguator import Disambiguator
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
