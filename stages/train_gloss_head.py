"""The gloss head, which goes beyond the paper with a frequency prior and supersenses."""

from polysem.disambiguation.training import GlossHeadParams
from polysem.heads.gloss import GlossHead
from stages._main import run
from stages._train_head import train_head


def main() -> None:
    params = GlossHeadParams.load()
    train_head("gloss_head", lambda width: GlossHead(width, params.size()), params)


if __name__ == "__main__":
    run(main)
