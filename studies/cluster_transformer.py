"""Induction with a study's CENTERWORD model."""

from pathlib import Path

from polysem.core.files import write_json
from polysem.datasets.russe import DATASETS
from polysem.papers.centerword.model import CenterwordModel
from polysem.papers.centerword.weights import save_bags
from polysem.project.study_params import TransformerStudy
from polysem.tuning.bags import attention_tables, study_bags
from polysem.tuning.search import ClusterParams, search_study
from stages._main import run


def main(name: str) -> None:
    model, tables = CenterwordModel.load(Path("models/studies", name)), attention_tables()
    for table in tables.values():
        attention, decoder = model.attend([list(tokens) for tokens in table["tokens"]])
        table["attention"], table["decoder"] = attention, list(decoder)
    params = ClusterParams.load().only(TransformerStudy.named(name).methods, name)
    bags = study_bags(tables, Path("data/sense_vectors"), params.parts())
    search, folder = search_study(name, params, bags), Path("data/studies/wsi", name)

    # For the page
    write_json(folder / "grid.json", search.grid())
    tables["bts-rnc.train"].drop(columns="decoder").to_parquet(folder / "attention.parquet")
    for dataset in DATASETS:
        save_bags(folder / f"{dataset}.safetensors", dict(bags(dataset, "train")))


if __name__ == "__main__":
    run(main)
