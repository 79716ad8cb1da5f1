"""The product's answers for ALL as running text, without its sentences, lemmas and tags."""

import warnings
from itertools import groupby
from pathlib import Path

from polysem.disambiguation.disambiguator import Disambiguator
from polysem.disambiguation.raw_text import answer_from_raw_text
from polysem.encoder.states import States
from polysem.errors import PolysemWarning
from polysem.files import write_json
from polysem.formats.keys import write_keys
from polysem.formats.uses import read_uses
from polysem.progress import progress
from stages._main import run


def main() -> None:
    warnings.simplefilter("ignore", PolysemWarning)
    disambiguator = Disambiguator(Path())
    glosses = read_uses(Path("data/english/glosses.parquet"))
    disambiguator._resolver.glosses.add(glosses, States.load(Path("data/states/glosses")))

    uses = read_uses(Path("data/english/all_words.parquet"))
    documents = [list(group) for _, group in groupby(uses, lambda use: use.id.rsplit(".", 2)[0])]
    answers: dict[str, tuple[str, float]] = {}
    for document in progress("raw text", documents, unit="document"):
        answers |= answer_from_raw_text(disambiguator, document)
    keys = {name: [key] for name, (key, _) in answers.items()}
    write_keys(Path("data/predictions/raw_text/best.ALL.key"), keys)
    write_json(
        Path("data/raw_text_scores.json"), {name: score for name, (_, score) in answers.items()}
    )


if __name__ == "__main__":
    run(main)
