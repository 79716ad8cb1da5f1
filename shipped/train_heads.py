"""An encoder's head in the finished space."""

from pathlib import Path

from polysem.core.files import write_json
from polysem.core.processes import is_first
from polysem.fitting.space.labels import EnglishLabels
from polysem.fitting.space.params import SpaceParams, student_params
from polysem.fitting.space.stored import TEACHER_HEAD, encoder_models
from polysem.fitting.space.training import train_student
from polysem.heads.projection import Projection
from stages._main import run_shared


def main(encoder: str, pipeline: str = "shipped") -> None:
    teacher, metrics = SpaceParams.load().teacher, Path(pipeline, "metrics/encoders", encoder)
    if encoder == teacher:
        head = Projection.load(TEACHER_HEAD)
        if is_first():  # its figures are the space's
            write_json(metrics / f"curves/{encoder}_head.json", [])
            write_json(metrics / f"training/{encoder}_head.json", {"trained_by": "train_space"})
    else:
        head = train_student(encoder, student_params(encoder), teacher, EnglishLabels(), metrics)
    if is_first():
        head.save(encoder_models(encoder) / "head")


if __name__ == "__main__":
    run_shared(main)
