"""Check all of `shipped/params.yaml` before any other stage spends time on it."""

from pathlib import Path

from polysem.core.files import write_lines
from polysem.core.params import Section, check_sections, read_params
from polysem.fitting.calibration.english_words import EnglishInductionParams
from polysem.fitting.calibration.manifest import AttestationParams, ClassifierParams
from polysem.fitting.calibration.russe import SenseClusterParams, ViewParams
from polysem.fitting.calibration.same_sense import CompareParams
from polysem.fitting.calibration.scoring import CoarseParams, ScorerParams
from polysem.fitting.calibration.splitter import SplitterParams
from polysem.fitting.space.params import (
    SHIPPED_PARAMS,
    DefinitionEncoderParams,
    EncoderSpec,
    SetParams,
    SizeSpec,
    SpaceParams,
    StudentParams,
    student_params,
)
from polysem.fitting.space.topics import TopicParams
from polysem.fitting.suite import SuiteParams
from polysem.fitting.tagging.stored import EntryParams, WordParams
from polysem.fitting.tagging.training import TaggerParams
from polysem.fitting.tagging.words import TreebankParams
from polysem.scoreboard.learning import CurveParams
from polysem.scoreboard.words import ScoreboardParams
from stages._main import run

SECTIONS: list[type[Section]] = [
    *(SetParams, DefinitionEncoderParams, SpaceParams, StudentParams, TaggerParams),
    *(TreebankParams, WordParams, CoarseParams, EntryParams, CompareParams, ScorerParams),
    *(SuiteParams, TopicParams),
    *(ViewParams, SenseClusterParams, EnglishInductionParams, SplitterParams),
    *(ClassifierParams, AttestationParams, ScoreboardParams, CurveParams),
]


def main() -> None:
    check_sections(SECTIONS, tables=[EncoderSpec.table, SizeSpec.table])
    params = read_params(SHIPPED_PARAMS)
    for name in [
        SpaceParams.load().teacher,
        TopicParams.load().encoder,
        *params[EncoderSpec.table],
    ]:
        student_params(name)
    for name in params[SizeSpec.table]:
        SizeSpec.named(name).check(name)
    write_lines(Path("shipped/data/receipts/params"), [f"{SHIPPED_PARAMS} is valid"])


if __name__ == "__main__":
    run(main)
