"""Induction with a study's CENTERWORD model."""

from pathlib import Path

from polysem.induction.centerword import CenterwordModel
from stages._main import run
from studies._induce import attention_tables, induce, study_bags
from studies._params import TransformerStudy


def main(name: str) -> None:
    model, tables = CenterwordModel.load(Path("models/studies", name)), attention_tables()
    for key, table in tables.items():
        attention, decoder = model.attend([list(tokens) for tokens in table["tokens"]])
        columns = {"attention": attention, "decoder": list(decoder)}
        tables[key] = table.assign(**columns)
    bags = study_bags(tables, Path("data/sense_vectors"))
    induce(name, TransformerStudy.named(name).methods, bags)


if __name__ == "__main__":
    run(main)
