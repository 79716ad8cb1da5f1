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


def log_results(run: Run, pipeline: str = "", page: Path | None = None) -> None:
    """`pipeline` is the folder of one beside the root's, and names the run and its keys."""
    from mlflow.entities import Param

    params, metrics = pipeline / PARAMS_FILE, Path(pipeline, "metrics")
    values = flatten(read_params(params), pipeline, ".")
    run.client.log_batch(run.id, params=[Param(name, str(value)) for name, value in values.items()])
    patterns = ["*.json", "**/training/*.json", "transformers/*.json", "suite/*.json"]
    for task, sets in read_params(params).get("own", {}).items():  # not those since removed
        patterns += [f"own/{task}/{name}.json" for name in sets]
    for path in sorted({path for pattern in patterns for path in metrics.glob(pattern)}):
        name = (pipeline / path.relative_to(metrics).with_suffix("")).as_posix()
        figures = flatten(read_json(path), name, "/")
        run.log_metrics({key: x for key, x in figures.items() if isinstance(x, int | float)})
    for path in sorted(metrics.glob("**/curves/*.json")):  # a skipped stage has logged none
        for point in read_json(path):
            run.log_point(path.stem, point)
    run.client.log_artifact(run.id, str(params))
    run.client.log_artifacts(run.id, str(metrics), "metrics")
    if page:
        run.client.log_artifact(run.id, str(page))
    if pipeline:
        run.client.update_run(run.id, name=pipeline)
    else:
        run.client.log_artifacts(run.id, "data/report", "plots")
    run.client.delete_tag(run.id, OPEN_TAG)
    run.client.set_terminated(run.id)
