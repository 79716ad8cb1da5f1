"""An encoder fine-tuned on WiC train: with capsules as `dece2s_joint`, or without them."""

from pathlib import Path

from polysem.core.files import write_json
from polysem.core.processes import leave_to_first
from polysem.datasets.wic import write_labels
from polysem.datasets.wic_files import WicFiles
from polysem.papers.dece2s.fine_tuning import tuning_task, verdicts, wic_pairs
from polysem.training.loop import train
from stages._main import run_shared
from studies.params import StudyRevision, WicTuning


def main(system: str) -> None:
    wic, name, revision = WicFiles(), f"{system}_wic", StudyRevision.load().studies
    model, params = WicTuning.load().model(capsules=system == "dece2s_joint", glosses=False)
    curve, _ = train(tuning_task(name, model, wic_pairs(wic), params, revision), params)
    leave_to_first()
    write_json(Path(f"studies/metrics/curves/{name}.json"), curve)
    for part in ("dev", "test"):
        path = Path(f"studies/predictions/wic/{system}.{part}.txt")
        write_labels(path, verdicts(model, wic.pairs(part)))


if __name__ == "__main__":
    run_shared(main)
