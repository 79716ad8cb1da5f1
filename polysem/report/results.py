"""A finished experiment's params, metrics, curves and plots, logged to its MLflow run."""

from pathlib import Path
from typing import Any

from polysem.files import read_json
from polysem.params import PARAMS_FILE, read_params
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
    from mlflow.entities import Param

    params = flatten(read_params(), "", ".")
    run.client.log_batch(run.id, params=[Param(name, str(value)) for name, value in params.items()])
    for path in sorted([*metrics.glob("*.json"), *metrics.glob("training/*.json")]):
        name = path.relative_to(metrics).with_suffix("").as_posix()
        run.log_metrics(flatten(read_json(path), name, "/"))
    # A stage that DVC skipped has logged no curve.
    for path in sorted(metrics.glob("curves/*.json")):
        for point in read_json(path):
            run.log_point(path.stem, point)
    run.client.log_artifact(run.id, str(PARAMS_FILE))
    run.client.log_artifacts(run.id, str(metrics), "metrics")
    run.client.log_artifacts(run.id, str(plots), "plots")
    run.client.delete_tag(run.id, OPEN_TAG)
    run.client.set_terminated(run.id)
