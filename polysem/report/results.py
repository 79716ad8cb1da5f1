"""A finished experiment's params, metrics, curves and plots, logged to its MLflow run."""

from pathlib import Path
from typing import Any

from polysem.core.files import read_json
from polysem.core.params import PARAMS_FILE, read_params
from polysem.training.tracking import OPEN_TAG, Run


def flatten(tree: Any, path: str, separator: str) -> dict[str, Any]:
    if not isinstance(tree, dict):
        return {path: tree}
    return {
        name: value
        for key, branch in tree.items()
        for name, value in flatten(
            branch, f"{path}{separator}{key}" if path else key, separator
        ).items()
    }


def log_results(run: Run, metrics: Path, plots: Path) -> None:
    _log_figures(run, PARAMS_FILE, metrics)
    # A stage that DVC skipped has logged no curve.
    for path in sorted(metrics.glob("curves/*.json")):
        for point in read_json(path):
            run.log_point(path.stem, point)
    run.client.log_artifacts(run.id, str(plots), "plots")
    _close(run)


def log_studies(run: Run, params: Path, metrics: Path, page: Path) -> None:
    _log_figures(run, params, metrics, "studies")
    run.client.log_artifact(run.id, str(page))
    run.client.update_run(run.id, name="studies")
    _close(run)


def _log_figures(run: Run, params: Path, metrics: Path, prefix: str = "") -> None:
    from mlflow.entities import Param

    values = flatten(read_params(params), prefix, ".")
    run.client.log_batch(run.id, params=[Param(name, str(value)) for name, value in values.items()])
    patterns = "*.json", "training/*.json", "transformers/*.json"
    for path in sorted(path for pattern in patterns for path in metrics.glob(pattern)):
        name = (prefix / path.relative_to(metrics).with_suffix("")).as_posix()
        figures = flatten(read_json(path), name, "/")
        run.log_metrics({key: x for key, x in figures.items() if not isinstance(x, str)})
    run.client.log_artifact(run.id, str(params))
    run.client.log_artifacts(run.id, str(metrics), "metrics")


def _close(run: Run) -> None:
    run.client.delete_tag(run.id, OPEN_TAG)
    run.client.set_terminated(run.id)
