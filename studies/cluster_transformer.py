"""Induction with a study's CENTERWORD model."""

from pathlib import Path

import pandas as pd

from polysem.papers.centerword.model import CenterwordModel
from polysem.project.study_params import TransformerStudy
from polysem.tuning.bags import attention_tables, study_bags
from polysem.tuning.search import search_study
from stages._main import run


def main(name: str) -> None:
    model, tables = CenterwordModel.load(Path("models/studies", name)), attention_tables()
    for key, table in tables.items():
        attention, decoder = model.attend([list(tokens) for tokens in table["tokens"]])
        tables[key] = pd.DataFrame(
            {"tokens": table["tokens"], "attention": attention, "decoder": list(decoder)}
        )
    bags = study_bags(tables, Path("data/sense_vectors"))
    search_study(name, TransformerStudy.named(name).methods, bags)


if __name__ == "__main__":
    run(main)
