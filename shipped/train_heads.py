"""An encoder's head in the finished space, and for an English encoder the tagger."""

from pathlib import Path

from polysem.core.processes import is_first
from polysem.fitting.space.labels import EnglishLabels
from polysem.fitting.space.params import EncoderSpec, SpaceParams, student_params
from polysem.fitting.space.stored import TEACHER_HEAD, encoder_models
from polysem.fitting.space.training import train_student
from polysem.fitting.tagger import TaggerParams, train_tagger
from polysem.heads.projection import Projection
from stages._main import run_shared


def main(encoder: str, pipeline: str = "shipped") -> None:
    spec, teacher, labels = EncoderSpec.named(encoder), SpaceParams.load().teacher, EnglishLabels()
    metrics, folder = Path(pipeline, "metrics/encoders", encoder), encoder_models(encoder)
    if encoder == teacher:
        head = Projection.load(TEACHER_HEAD)
    else:
        head = train_student(encoder, student_params(encoder), teacher, labels, metrics)
    tagger = (
        None if spec.multilingual else train_tagger(encoder, TaggerParams.load(), labels, metrics)
    )
    if is_first():
        head.save(folder / "head")
        if tagger:
            tagger.save(folder / "tagger")


if __name__ == "__main__":
    run_shared(main)
