"""DecE2S, trained on SemCor by word matching."""

from pathlib import Path

from polysem.papers.dece2s.model import CapsuleParams, DecE2S
from polysem.papers.dece2s.training import MatchingParams
from polysem.senses.head import save_head
from polysem.senses.training import train_head
from polysem.senses.wsd_files import WsdFiles
from stages._main import run_shared


def main() -> None:
    capsule, params, files = CapsuleParams.load(), MatchingParams.load(), WsdFiles()
    head = train_head("dece2s", lambda width: DecE2S(width, params.size(), capsule), params, files)
    save_head(Path("models/wsd/dece2s"), head, files.encoder())


if __name__ == "__main__":
    run_shared(main)
