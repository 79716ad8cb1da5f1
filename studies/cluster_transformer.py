"""Induction with a study's CENTERWORD model."""

from pathlib import Path

from polysem.clustering.rules import WardParams
from polysem.core.files import write_json
from polysem.datasets.russe import DATASETS, FILES
from polysem.papers.centerword.files import attention_tables, make_bags, stored_weigher
from polysem.papers.centerword.model import CenterwordModel
from polysem.papers.centerword.search import ClusterParams, Search
from polysem.papers.centerword.weights import save_bags
from stages._main import run
from studies.params import TransformerStudy


def main(name: str) -> None:
    model, tables = CenterwordModel.load(Path("models/studies", name)), attention_tables()
    for table in tables.values():
        attention, decoder = model.attend([list(tokens) for tokens in table["tokens"]])
        table["attention"], table["decoder"] = attention, list(decoder)
    params = ClusterParams.load().only(TransformerStudy.named(name).methods, name)
    weigher, folder = stored_weigher(), Path("data/studies/wsi", name)
    bags = {key: make_bags(weigher, table) for key, table in tables.items()}
    search = Search(params, WardParams.load(), lambda dataset, part: bags[f"{dataset}.{part}"])
    search.predict(dict.fromkeys(FILES, folder))
    write_json(Path(f"studies/metrics/choices/{name}.json"), search.choices())

    # For the page
    write_json(folder / "grid.json", search.grid())
    tables["bts-rnc.train"].drop(columns="decoder").to_parquet(folder / "attention.parquet")
    for dataset in DATASETS:
        save_bags(folder / f"{dataset}.safetensors", bags[f"{dataset}.train"])


if __name__ == "__main__":
    run(main)
