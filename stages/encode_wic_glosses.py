"""The glosses of WiC's words, with their states and their neighbours."""

from pathlib import Path

import numpy as np

from polysem.disambiguation.neighbours import neighbour_vectors
from polysem.disambiguation.sets import gloss_uses
from polysem.encoder.hardware import HardwareParams
from polysem.encoder.model import Encoder, EncoderParams
from polysem.encoder.store import store_states
from polysem.files import whole
from polysem.formats.uses import read_uses, write_uses
from polysem.formats.wordnet import WordNet
from polysem.revision import RevisionParams
from stages._main import run

OUT = Path("data/wic_glosses")


def main() -> None:
    wordnet = WordNet(Path("data/raw/wordnet"))
    glosses = gloss_uses(read_uses(Path("data/english/wic.parquet")), wordnet)
    encoder = Encoder(EncoderParams.load(), HardwareParams.load())
    write_uses(OUT / "glosses.parquet", glosses)
    store_states(glosses, encoder, RevisionParams.load().encode, OUT / "states")
    with whole(OUT / "neighbours.npy") as partial:
        np.save(partial, neighbour_vectors([use.id for use in glosses], wordnet, encoder))


if __name__ == "__main__":
    run(main)
