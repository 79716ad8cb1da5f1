"""Check all of `params.yaml` before any other stage spends time on it."""

from pathlib import Path

from polysem.clustering.rules import WardParams
from polysem.core.errors import PolysemError
from polysem.core.files import write_lines
from polysem.core.keys import RevisionParams
from polysem.core.params import Section, check_sections
from polysem.datasets.english import EnglishParams, SplitParams
from polysem.datasets.own_sets import OwnSetParams, read_wsd_uses, read_wsi_uses
from polysem.download.manifest import DownloadParams, read_manifest
from polysem.encoder.hardware import HardwareParams
from polysem.encoder.model import EncoderParams
from polysem.io.corpus import CorpusParams
from polysem.papers.centerword.contexts import ContextParams
from polysem.papers.centerword.pieces import TokenizerParams
from polysem.papers.centerword.search import ClusterParams
from polysem.papers.centerword.statistics import StatisticsParams
from polysem.papers.centerword.training import LmParams
from polysem.papers.centerword.transformer import TransformerParams
from polysem.papers.centerword.weights import WeightParams
from polysem.papers.centerword.word_vectors import WordVectorParams
from polysem.papers.dece2s.fine_tuning import JointParams
from polysem.papers.dece2s.model import CapsuleParams
from polysem.papers.dece2s.training import MatchingParams
from polysem.papers.dece2s.word_in_context import WicParams
from stages._main import run

SECTIONS: list[type[Section]] = [
    *(DownloadParams, HardwareParams, RevisionParams),
    *(CorpusParams, ContextParams, TokenizerParams, TransformerParams, LmParams),
    *(StatisticsParams, WordVectorParams, WeightParams, WardParams, ClusterParams),
    *(EnglishParams, SplitParams, EncoderParams, CapsuleParams, MatchingParams),
    *(JointParams, WicParams, OwnSetParams),
]


def check_own_files() -> None:
    """Those that no stage downloads. No label is read."""
    for section in (CorpusParams.load(), WordVectorParams.load()):
        path = Path(section.path)
        if not path.is_relative_to("data/raw") and not path.exists():
            raise PolysemError(
                f"params.yaml: {section.section}.path: there is no file or folder {path}"
            )
    sets = OwnSetParams.load()
    for file in sets.wsi.values():
        read_wsi_uses(Path(file))
    for files in sets.wsd.values():
        read_wsd_uses(Path(files.data))


def main() -> None:
    check_sections(SECTIONS)
    download = DownloadParams.load()
    for key, source in [("corpus", download.corpus), *(("sources", s) for s in download.sources)]:
        try:
            read_manifest(Path(download.manifest), source)
        except PolysemError as error:
            raise PolysemError(f"params.yaml: download.{key}: {error}") from None
    check_own_files()
    # The receipt never changes, so a stage that waits for it does not rerun because of it.
    write_lines(Path("data/receipts/params"), ["params.yaml is valid"])


if __name__ == "__main__":
    run(main)
