"""All studies on one page, which an MLflow run keeps beside their params and metrics."""

from pathlib import Path
from typing import Any

import pandas as pd
from matplotlib.figure import Figure

from polysem.core.files import read_json
from polysem.core.params import read_params
from polysem.datasets.russe import DATASETS
from polysem.papers.centerword.weights import load_bags
from polysem.report import study_plots
from polysem.report.html import embedded, write_page
from polysem.report.results import log_results
from polysem.report.tables import study_tables
from polysem.training.tracking import Run
from stages._main import run
from studies.params import FILE

METRICS, DATA = Path("studies/metrics"), Path("data/studies")
METHOD = "tfidf_attention"
WORD_METHODS = ["papers/tfidf_chi2", "deep/combined", "shipped/best", "large/best"]
PICTURES, IN_THE_MANUAL = Path("studies/pictures"), {"claims", "curves"}
SHADED_WORDS = 8


def transformer_runs(names: list[str]) -> pd.DataFrame:
    scores = read_json(METRICS / "wsi.json")
    runs = {name: read_json(METRICS / f"transformers/{name}.json") for name in names}
    return pd.DataFrame(
        {
            "size": f"layers {trained['layers']}, heads {trained['heads']}",
            "contexts": trained["contexts"],
            "dev accuracy, %": trained["dev_accuracy"],
            **{f"test ARI, {d}": scores[name][d].get(METHOD, {}).get("test_ari") for d in DATASETS},
        }
        for name, trained in runs.items()
    )


def transformer_figures(names: list[str]) -> dict[str, Figure]:
    """The weights and the grid are the first Transformer's."""
    folder, scores = DATA / "wsi" / names[0], read_json(Path("metrics/wsi.json"))
    plain = {f"test ARI, {d}": scores[d].get("tfidf", {}).get("test_ari") for d in DATASETS}
    curves = {name: read_json(METRICS / f"curves/{name}.json") for name in names}
    curves["root pipeline"] = read_json(Path("metrics/curves/lm.json"))
    bags = {d: load_bags(folder / f"{d}.safetensors") for d in DATASETS}
    figures = {
        "training": study_plots.training_curves(curves),
        "curves": study_plots.learning_curves(transformer_runs(names), plain),
        "spread": study_plots.weight_spread(bags),
    }
    grid = pd.DataFrame(read_json(folder / "grid.json")).query("method == @METHOD")
    columns = {"powers": "attention", "counts": "clusters"} if len(grid) else {}
    return figures | {name: study_plots.grids(grid, "tfidf", c) for name, c in columns.items()}


def shaded(name: str) -> list[dict[str, Any]]:
    """The first two contexts of some train words."""
    table = pd.read_parquet(DATA / "wsi" / name / "attention.parquet").groupby("word").head(2)
    return [
        {"word": row["word"], "tokens": list(row["tokens"]), "weights": row["attention"].tolist()}
        for row in table[: 2 * SHADED_WORDS].to_dict("records")
    ]


def word_tables() -> dict[str, pd.DataFrame]:
    table = pd.read_parquet(DATA / "word_scores.parquet").query("part == 'test'")
    table["name"] = table["study"] + "/" + table["method"]
    sets = table[table["name"].isin(WORD_METHODS)].groupby("dataset", sort=False)
    return {str(d): rows.pivot_table("ari", ["word", "size"], "name") for d, rows in sets}


def main() -> None:
    analysis, params = read_json(DATA / "analysis.json"), read_params(FILE)
    transformers = params["run"]["transformers"]
    figures = {
        "claims": study_plots.claims(read_json(METRICS / "claims.json")),
        "specificity": study_plots.specificity(analysis["specificity"]),
        **{f"word {w}": study_plots.capsule_weights(s) for w, s in analysis["words"].items()},
        **(transformer_figures(transformers) if transformers else {}),
    }
    PICTURES.mkdir(exist_ok=True)
    for name in figures.keys() & IN_THE_MANUAL:
        figures[name].savefig(PICTURES / f"{name}.png", dpi=90)
    page = DATA / "report.html"
    write_page(
        page,
        "studies",
        tables=study_tables(METRICS),
        figures={name: embedded(figure) for name, figure in figures.items()},
        analysis=analysis,
        shaded=shaded(transformers[0]) if transformers else [],
        words=word_tables(),
        params=params,
    )
    log_results(Run(), "studies", page)


if __name__ == "__main__":
    run(main)
