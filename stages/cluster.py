"""Choose each method's powers and number of clusters on train, then cluster train and test."""

from pathlib import Path

from polysem.clustering.rules import WardParams
from polysem.core.files import write_json
from polysem.papers.centerword.files import stored_bags
from polysem.papers.centerword.search import ClusterParams, Search
from polysem.papers.centerword.weights import WeightParams
from stages._main import run


def main() -> None:
    search = Search(ClusterParams.load(), WardParams.load(), stored_bags)
    search.predict({"train": Path("data/dev/wsi"), "test": Path("data/predictions/wsi")})
    weights = WeightParams.load().model_dump()
    write_json(Path("models/clustering.json"), search.stored() | {"weights": weights})
    write_json(Path("metrics/choices/wsi.json"), search.choices())
    write_json(Path("data/cluster_grid.json"), search.grid())


if __name__ == "__main__":
    run(main)
