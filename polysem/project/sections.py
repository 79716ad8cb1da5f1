"""Every section of `params.yaml`. Each class lives beside the code that reads it."""

from pathlib import Path

from polysem.core.errors import PolysemError
from polysem.core.keys import RevisionParams
from polysem.core.params import Section, read_params
from polysem.datasets.english import EnglishParams, SplitParams
from polysem.datasets.sense_sets import SenseSetParams
from polysem.disambiguation.mentions import RawTextParams
from polysem.download.manifest import DownloadParams, read_manifest
from polysem.encoder.hardware import HardwareParams
from polysem.encoder.model import (
    DefinitionEncoderParams,
    EncoderParams,
    FastEncoderParams,
    FastSenseEncoderParams,
    SenseEncoderParams,
)
from polysem.induction.clustering import WardParams
from polysem.io.corpus import CorpusParams
from polysem.papers.centerword.contexts import ContextParams
from polysem.papers.centerword.pieces import TokenizerParams
from polysem.papers.centerword.statistics import StatisticsParams
from polysem.papers.centerword.training import LmParams
from polysem.papers.centerword.transformer import TransformerParams
from polysem.papers.centerword.weights import WeightParams
from polysem.papers.centerword.word_vectors import WordVectorParams
from polysem.papers.dece2s.fine_tuning import JointParams
from polysem.papers.dece2s.model import CapsuleParams
from polysem.papers.dece2s.training import MatchingParams
from polysem.papers.dece2s.word_in_context import WicParams
from polysem.senses.neighbours import NeighbourParams
from polysem.senses.training import GlossHeadParams
from polysem.space_training.params import (
    FastHeadParams,
    LanguageParams,
    SenseHeadParams,
    SpaceParams,
)
from polysem.tuning.english_words import EnglishInductionParams
from polysem.tuning.matching import DictionaryParams
from polysem.tuning.rarity import ChoiceParams
from polysem.tuning.same_sense import CompareParams
from polysem.tuning.search import ClusterParams
from polysem.tuning.tagger import TaggerParams
from polysem.tuning.thresholds import ThresholdParams

SECTIONS: list[type[Section]] = [
    *(DownloadParams, HardwareParams, RevisionParams),
    *(CorpusParams, ContextParams, TokenizerParams, TransformerParams, LmParams),
    *(StatisticsParams, WordVectorParams, WeightParams, WardParams, ClusterParams),
    *(SenseSetParams, SenseEncoderParams, SenseHeadParams, ThresholdParams, EnglishInductionParams),
    *(EnglishParams, SplitParams, EncoderParams, CapsuleParams, MatchingParams, GlossHeadParams),
    *(NeighbourParams, ChoiceParams, JointParams, FastEncoderParams, FastHeadParams),
    *(LanguageParams, SpaceParams, DefinitionEncoderParams, FastSenseEncoderParams),
    *(TaggerParams, RawTextParams, CompareParams, DictionaryParams, WicParams),
]


def check_params() -> None:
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
