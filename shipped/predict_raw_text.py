"""The product's answers for ALL as running text, without its sentences, lemmas and tags."""

from itertools import groupby
from pathlib import Path

from polysem.core.files import write_json
from polysem.core.progress import progress
from polysem.datasets.keys import write_keys
from polysem.datasets.uses import read_uses
from polysem.disambiguation.disambiguator import Disambiguator
from polysem.fitting.answers import answer_from_raw_text
from stages._main import run


def main() -> None:
    disambiguator = Disambiguator(Path("models/default"))
    uses = read_uses(Path("data/english/all_words.parquet"))
    documents = [list(group) for _, group in groupby(uses, lambda use: use.id.rsplit(".", 2)[0])]
    answers: dict[str, tuple[str, float]] = {}
    for document in progress("raw text", documents, unit="document"):
        answers |= answer_from_raw_text(disambiguator, document)
    keys = {name: [key] for name, (key, _) in answers.items()}
    write_keys(Path("shipped/data/predictions/raw_text/shipped.ALL.key"), keys)
    write_json(
        Path("shipped/data/raw_text_scores.json"),
        {name: score for name, (_, score) in answers.items()},
    )


if __name__ == "__main__":
    run(main)
