"""DecE2S, trained on SemCor by word matching."""

from pathlib import Path

from polysem.disambiguation.training import MatchingParams
from polysem.heads.capsules import CapsuleParams
from polysem.heads.matching import DecE2S
from polysem.heads.stored import save_head
from stages._launch import run_shared
from stages._train_head import train_head
from stages._wsd_files import WsdFiles


def main() -> None:
    capsule, params, files = CapsuleParams.load(), MatchingParams.load(), WsdFiles()
    head = train_head("dece2s", lambda width: DecE2S(width, params.size(), capsule), params, files)
    save_head(Path("models/wsd/dece2s"), head, files.summary("semcor")["encoder"])


if __name__ == "__main__":
    run_shared(main)
