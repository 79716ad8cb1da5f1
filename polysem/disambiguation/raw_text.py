"""Answering a test set's instances from running text alone."""

from collections.abc import Sequence
from itertools import groupby

from polysem.disambiguation.disambiguator import Disambiguator
from polysem.use import Use


def answer_from_raw_text(
    disambiguator: Disambiguator, document: Sequence[Use]
) -> dict[str, tuple[str, float]]:
    """Each instance gets the key and the score of the first answer that overlaps it.

    The instances' spans only spare the work on other words: they change no answer.
    """
    text = ""
    spans: dict[str, range] = {}
    for sentence, uses in groupby(document, lambda use: use.text):
        spans |= {use.id: range(len(text) + use.start, len(text) + use.end) for use in uses}
        text += f"{sentence} "
    owners = {place: name for name, span in spans.items() for place in span}
    [results] = disambiguator._analyze(
        [(text, None, None)], lambda start, end: any(place in owners for place in range(start, end))
    )
    answers: dict[str, tuple[str, float]] = {}
    for result in results:
        for place in range(result.start, result.end):
            if place in owners and result.sense_key and result.score:
                answers.setdefault(owners[place], (result.sense_key, result.score))
    return answers
