"""Log a pipeline's experiment to MLflow as one run."""

from pathlib import Path

from polysem.core.errors import PolysemError
from polysem.core.files import write_lines
from polysem.report.results import log_results
from polysem.training.tracking import Run
from stages._main import run


def main(pipeline: str = "") -> None:
    try:
        log_results(Run(), pipeline)
    except Exception as error:  # each kind of store raises its own
        raise PolysemError(
            "all results are saved, but MLflow did not take them: check MLFLOW_TRACKING_URI and "
            f"run `dvc repro` again ({' '.join(str(error).split())[:300]})"
        ) from None
    write_lines(Path(pipeline, "data/receipts/tracked"), ["logged to MLflow"])


if __name__ == "__main__":
    run(main)
