"""All studies on one page, which an MLflow run keeps beside their params and metrics."""

from pathlib import Path
from typing import Any

import pandas as pd

from polysem.core.files import read_json
from polysem.core.params import read_params
from polysem.datasets.russe import DATASETS
from polysem.papers.centerword.transformer import TransformerParams
from polysem.papers.centerword.weights import load_bags
from polysem.project.study_params import FILE
from polysem.report import study_plots
from polysem.report.html import embedded, write_page
from polysem.report.results import log_studies
from polysem.report.tables import study_tables
from polysem.training.tracking import Run
from stages._main import run

METRICS, DATA = Path("studies/metrics"), Path("data/studies")
METHOD = "tfidf_attention"
WORD_METHODS = ["default/tfidf_chi2", "default/combined", "default/best", "large/best"]
SHADED_WORDS = 8


def transformer_runs() -> pd.DataFrame:
    scores = read_json(METRICS / "wsi.json") | {"default": read_json(Path("metrics/wsi.json"))}
    runs = {
        name: read_json(METRICS / f"transformers/{name}.json")
        for name in read_params(FILE)["run"]["transformers"]
    }
    dev = pd.read_parquet("data/contexts.parquet", columns=["dev"])["dev"]
    default = TransformerParams.load().model_dump() | read_json(Path("metrics/lm.json"))
    runs["default"] = default | {"contexts": int((~dev).sum())}
    return pd.DataFrame(
        {
            "size": f"{own['layers']} layers, {own['heads']} heads",
            "contexts": own["contexts"],
            "dev accuracy, %": own["dev_accuracy"],
            **{f"test ARI, {d}": scores[name][d].get(METHOD, {}).get("test_ari") for d in DATASETS},
        }
        for name, own in runs.items()
    )


def shaded() -> list[dict[str, Any]]:
    """The first two contexts of some train words."""
    table = pd.read_parquet("data/attention/bts-rnc.train.parquet").groupby("word").head(2)
    return [
        {"word": row["word"], "tokens": list(row["tokens"]), "weights": row["attention"].tolist()}
        for row in table[: 2 * SHADED_WORDS].to_dict("records")
    ]


def word_tables() -> dict[str, pd.DataFrame]:
    table = pd.read_parquet(DATA / "word_scores.parquet").query("part == 'test'")
    table["name"] = table["study"] + "/" + table["method"]
    sets = table[table["name"].isin(WORD_METHODS)].groupby("dataset", sort=False)
    return {str(d): own.pivot_table("ari", ["word", "size"], "name") for d, own in sets}


def main() -> None:
    analysis = read_json(DATA / "analysis.json")
    grid = pd.DataFrame(read_json(Path("data/cluster_grid.json")))
    grid = grid[grid["method"] == METHOD]
    bags = {d: load_bags(Path(f"data/vectors/{d}.train.safetensors")) for d in DATASETS}
    figures = {
        "specificity": study_plots.specificity(analysis["specificity"]),
        "spread": study_plots.weight_spread(bags),
        "powers": study_plots.grids(grid, "tfidf", "attention"),
        "counts": study_plots.grids(grid, "tfidf", "clusters"),
        "curves": study_plots.learning_curves(transformer_runs()),
        **{f"word {w}": study_plots.capsule_weights(s) for w, s in analysis["words"].items()},
    }
    page = DATA / "report.html"
    write_page(
        page,
        "studies",
        tables=study_tables(METRICS),
        figures={name: embedded(figure) for name, figure in figures.items()},
        analysis=analysis,
        shaded=shaded(),
        words=word_tables(),
        params=read_params(FILE),
    )
    log_studies(Run(), FILE, METRICS, page)


if __name__ == "__main__":
    run(main)
