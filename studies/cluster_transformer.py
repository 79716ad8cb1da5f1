"""Induction with a study's CENTERWORD model."""

from pathlib import Path

from polysem.errors import PolysemError
from polysem.induction.centerword import CenterwordModel
from polysem.induction.search import ClusterParams
from polysem.induction.weights import Bags
from stages._main import run
from stages._russe_files import word_rows
from studies._induce import attention_tables, induce, main_weigher
from studies._params import TransformerStudy


def main(name: str) -> None:
    methods = TransformerStudy.named(name).methods
    for method, grid in ClusterParams.load().methods.items():
        if method in methods and set(grid.model_extra or ()) - {"decoder"}:
            raise PolysemError(f"the study {name} has no sense vectors, which {method} needs")
    model, weigher = CenterwordModel.load(Path("models/studies", name)), main_weigher()
    bags: dict[str, dict[str, Bags]] = {}
    for key, table in attention_tables().items():
        contexts = [list(tokens) for tokens in table["tokens"]]
        attention, decoder = model.attend(contexts)
        bags[key] = {
            word: weigher.bags(
                [contexts[n] for n in rows],
                [attention[n] for n in rows],
                {"decoder": decoder[rows]},
                in_background=True,
            )
            for word, rows in word_rows(*key.split(".")).items()
        }
    induce(name, methods, lambda dataset, part: bags[f"{dataset}.{part}"])


if __name__ == "__main__":
    run(main)
