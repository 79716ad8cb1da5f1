"""Choose each method's setting on train, then cluster train and test with it."""

from pathlib import Path

from polysem.core.files import write_json
from polysem.core.stored import FORMAT
from polysem.induction.clustering import WardParams
from polysem.papers.centerword.weights import WeightParams
from polysem.tuning.bags import stored_bags
from polysem.tuning.search import ClusterParams, Search
from stages._main import run


def main() -> None:
    search = Search(ClusterParams.load(), WardParams.load(), stored_bags)
    settings = {"format": FORMAT, **search.stored(), "weights": WeightParams.load().model_dump()}
    write_json(Path("models/induction.json"), settings)
    write_json(Path("metrics/choices/wsi.json"), search.choices())
    write_json(Path("data/cluster_grid.json"), search.grid())
    search.predict(Path("data/clusters"))


if __name__ == "__main__":
    run(main)
