"""Choose each method's setting on train, then cluster train and test with it."""

from pathlib import Path

from polysem.files import read_json, write_json
from polysem.induction.search import ClusterParams
from polysem.induction.thresholds import Thresholds
from polysem.induction.weights import WeightParams
from polysem.weights import FORMAT
from stages._cluster import Search
from stages._gated import stored_bags
from stages._main import run


def main() -> None:
    search = Search(ClusterParams.load(), stored_bags)
    settings = {"format": FORMAT, **search.stored(), "weights": WeightParams.load().model_dump()}
    write_json(Path("models/induction.json"), settings)
    write_json(Path("metrics/choices/wsi.json"), search.choices())
    write_json(Path("data/cluster_grid.json"), search.grid())
    folders = {"train": Path("data/dev/wsi"), "test": Path("data/predictions/wsi")}
    search.predict(folders, Thresholds.read(read_json(Path("models/senses.json"))))


if __name__ == "__main__":
    run(main)
