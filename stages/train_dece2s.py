"""DecE2S, trained on SemCor by word matching."""

from pathlib import Path

from polysem.papers.dece2s.files import WsdFiles
from polysem.papers.dece2s.model import CapsuleParams, DecE2S
from polysem.papers.dece2s.stored import save_matcher
from polysem.papers.dece2s.training import MatchingParams, train_matcher
from stages._main import run_shared


def main() -> None:
    capsule, params, files = CapsuleParams.load(), MatchingParams.load(), WsdFiles()
    model = train_matcher(
        "dece2s", lambda width: DecE2S(width, params.size(), capsule), params, files
    )
    save_matcher(Path("models/wsd/dece2s"), model, files.encoder())


if __name__ == "__main__":
    run_shared(main)
