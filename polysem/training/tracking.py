"""The MLflow run of the current experiment, which all its stages share."""

import logging
import os
import re
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from filelock import FileLock

from polysem.core.files import whole
from polysem.core.keys import content_key
from polysem.core.locations import project_root
from polysem.core.params import read_params
from polysem.core.processes import is_first

EXPERIMENT = "polysem"
ERROR_TAG = "error"
OPEN_TAG = "polysem.open"  # set until the last stage has logged the results
_REFUSED = re.compile(r"[^\w\-. /]")  # in a metric's name


class Run:
    def __init__(self) -> None:
        os.environ.setdefault("MLFLOW_DISABLE_TELEMETRY", "true")
        os.environ.setdefault("MLFLOW_HTTP_REQUEST_MAX_RETRIES", "1")
        os.environ.setdefault("MLFLOW_HTTP_REQUEST_TIMEOUT", "30")
        import mlflow  # takes seconds

        logging.getLogger("mlflow").setLevel(logging.WARNING)
        root, chosen = project_root(), os.environ.get("MLFLOW_TRACKING_URI")
        # Parallel first use would race on the database's migrations and on making the run.
        with FileLock(root / "mlflow.lock"):
            if not chosen and not (root / "mlflow.db").exists():
                with whole(root / "mlflow.db") as partial:  # a half-migrated one never opens
                    mlflow.MlflowClient(f"sqlite:///{partial}").search_experiments()
            self.client = mlflow.MlflowClient(chosen or f"sqlite:///{root / 'mlflow.db'}")
            self.id = self._find_or_start(None if chosen else (root / "mlruns").as_uri())

    def _find_or_start(self, artifacts: str | None) -> str:
        known = self.client.get_experiment_by_name(EXPERIMENT)
        if known and known.lifecycle_stage == "deleted":
            self.client.restore_experiment(known.experiment_id)
        kind = {"mlflow.experimentKind": "custom_model_development"}
        experiment = (
            known.experiment_id
            if known
            else self.client.create_experiment(EXPERIMENT, artifacts, kind)
        )
        commit, name = _git("rev-parse", "HEAD"), os.environ.get("DVC_EXP_NAME")
        key = content_key(name, read_params())
        for run in self.client.search_runs([experiment], f"tags.`{OPEN_TAG}` = '{key}'"):
            self.client.update_run(run.info.run_id, "RUNNING")
            if ERROR_TAG in run.data.tags:
                self.client.delete_tag(run.info.run_id, ERROR_TAG)
            return str(run.info.run_id)
        tags = {
            OPEN_TAG: key,
            "mlflow.source.name": "dvc exp run" if name else "dvc repro",
            "mlflow.source.git.commit": os.environ.get("DVC_EXP_BASELINE_REV", commit),
            **({"dvc.experiment": name} if name else {}),
        }
        name = name or f"{_git('branch', '--show-current') or 'workspace'}-{commit[:7]}"
        return str(self.client.create_run(experiment, tags=tags, run_name=name).info.run_id)

    def log_metrics(self, metrics: dict[str, float], step: int = 0) -> None:
        from mlflow.entities import Metric

        now, names = int(time.time() * 1000), (_REFUSED.sub("", key) for key in metrics)
        pairs = zip(names, metrics.values(), strict=True)
        self.client.log_batch(self.id, [Metric(name, x, now, step) for name, x in pairs])

    def log_point(self, model: str, point: dict[str, float]) -> None:
        """Log a point of a training curve, unless the run has it from an earlier start."""
        figures = {
            f"curve/{model}/{name}": value for name, value in point.items() if name != "step"
        }
        history = self.client.get_metric_history(self.id, next(iter(figures)))
        if all(metric.step != point["step"] for metric in history):
            self.log_metrics(figures, int(point["step"]))


@contextmanager
def live_curve(model: str) -> Iterator[Callable[[dict[str, float]], None]]:
    """Yield a listener for `fit`. Trouble with MLflow costs the live curve, never the training."""
    run: Run | None = _attempt(Run) if is_first() else None

    def listener(point: dict[str, float]) -> None:
        nonlocal run
        if run and not _attempt(run.log_point, model, point):
            run = None  # the last stage logs the whole curve

    yield listener
    if run:
        _attempt(run.client.set_terminated, run.id)


def record_failure(stage: str, error: Exception) -> None:
    """Leave a failed run with the cause. It is taken up again if the same experiment is rerun."""

    def record() -> None:
        run = Run()
        run.client.set_tag(run.id, ERROR_TAG, f"{stage}: {error}"[:1000])
        run.client.set_terminated(run.id, "FAILED")

    _attempt(record)


def _attempt(call: Callable[..., Any], *arguments: Any) -> Any:
    """What the call returns, or True if that is nothing. None if it fails."""
    try:
        return call(*arguments) or True
    except Exception as error:  # each kind of store raises its own
        cause = " ".join(str(error).split())[:200]
        print(f"warning: not logged to MLflow: {cause}", file=sys.stderr)
        return None


def _git(*arguments: str) -> str:
    done = subprocess.run(["git", *arguments], capture_output=True, text=True, check=False)
    return done.stdout.strip() if done.returncode == 0 else ""
