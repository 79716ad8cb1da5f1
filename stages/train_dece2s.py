"""DecE2S, trained on SemCor by word matching."""

from polysem.disambiguation.training import MatchingParams
from polysem.heads.capsules import CapsuleParams
from polysem.heads.matching import DecE2S
from stages._main import run
from stages._train_head import train_head


def main() -> None:
    capsule, params = CapsuleParams.load(), MatchingParams.load()
    train_head("dece2s", lambda width: DecE2S(width, params.size(), capsule), params)


if __name__ == "__main__":
    run(main)
