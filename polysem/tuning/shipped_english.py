"""What `polysem disambiguate` gives for a test set."""

from collections.abc import Sequence
from itertools import groupby
from pathlib import Path

from polysem.core.use import Use
from polysem.disambiguation.disambiguator import Disambiguator
from polysem.disambiguation.gloss_cache import GlossCache
from polysem.papers.dece2s.stored import load_head
from polysem.senses.models import Model
from polysem.senses.wsd_files import WsdFiles


def with_stored_glosses(folder: Path, states: Path) -> Disambiguator:
    """The model, with the pipeline's glosses in its cache, so that it encodes only the texts."""
    model, files = Model.find(folder), WsdFiles(states)
    GlossCache(model, load_head(model.path("wsd/best")), files.wordnet).add(files.glosses)
    return Disambiguator(folder)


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
