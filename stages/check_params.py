"""Check all of `params.yaml` before any other stage spends time on it."""

from pathlib import Path

from polysem.disambiguation.fast import FastEncoderParams, FastHeadParams
from polysem.disambiguation.fine_tuning import JointParams
from polysem.disambiguation.pairs import WicParams
from polysem.disambiguation.rarity import ChoiceParams
from polysem.disambiguation.sets import EnglishParams
from polysem.disambiguation.split import SplitParams
from polysem.disambiguation.tagger import TaggerParams
from polysem.disambiguation.training import GlossHeadParams, MatchingParams
from polysem.download.manifest import DownloadParams, read_manifest
from polysem.encoder.hardware import HardwareParams
from polysem.encoder.model import EncoderParams
from polysem.errors import PolysemError
from polysem.files import write_lines
from polysem.formats.corpus import CorpusParams
from polysem.heads.capsules import CapsuleParams
from polysem.induction.contexts import ContextParams
from polysem.induction.english_words import EnglishInductionParams
from polysem.induction.pieces import TokenizerParams
from polysem.induction.search import ClusterParams
from polysem.induction.sets import SenseSetParams
from polysem.induction.statistics import StatisticsParams
from polysem.induction.thresholds import ThresholdParams
from polysem.induction.training import LmParams
from polysem.induction.transformer import TransformerParams
from polysem.induction.weights import WeightParams
from polysem.induction.word_vectors import WordVectorParams
from polysem.params import Section, read_params
from polysem.revision import RevisionParams
from stages._main import run
from stages._sense_head import SenseHeadParams
from stages.encode_senses import SenseEncoderParams

SECTIONS: list[type[Section]] = [
    *(DownloadParams, HardwareParams, RevisionParams),
    *(CorpusParams, ContextParams, TokenizerParams, TransformerParams, LmParams),
    *(StatisticsParams, WordVectorParams, WeightParams, ClusterParams),
    *(SenseSetParams, SenseEncoderParams, SenseHeadParams, ThresholdParams, EnglishInductionParams),
    *(EnglishParams, SplitParams, EncoderParams, CapsuleParams, MatchingParams, GlossHeadParams),
    *(ChoiceParams, JointParams, FastEncoderParams, FastHeadParams, TaggerParams, WicParams),
]


def main() -> None:
    if unknown := set(read_params()) - {section.section for section in SECTIONS}:
        raise PolysemError(f"params.yaml: {', '.join(sorted(unknown))} is not a known section")
    for section in SECTIONS:
        section.load()
    download = DownloadParams.load()
    for key, source in [("corpus", download.corpus), *(("sources", s) for s in download.sources)]:
        try:
            read_manifest(Path(download.manifest), source)
        except PolysemError as error:
            raise PolysemError(f"params.yaml: download.{key}: {error}") from None
    # The receipt never changes, so a stage that waits for it does not rerun because of it.
    write_lines(Path("data/receipts/params"), ["params.yaml is valid"])


if __name__ == "__main__":
    run(main)
