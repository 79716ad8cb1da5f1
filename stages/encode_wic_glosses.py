"""The glosses of WiC's words, with their states and their neighbours."""

from pathlib import Path

import numpy as np

from polysem.core.files import whole
from polysem.core.keys import RevisionParams
from polysem.datasets.uses import read_uses, write_uses
from polysem.dictionaries.uses import gloss_uses
from polysem.dictionaries.wordnet import WordNet
from polysem.encoder.hardware import HardwareParams
from polysem.encoder.model import Encoder, EncoderParams
from polysem.encoder.store import store_states
from polysem.senses.neighbours import NeighbourParams, neighbour_vectors
from stages._main import run

OUT = Path("data/wic_glosses")


def main() -> None:
    wordnet = WordNet(Path("data/raw/wordnet"))
    glosses = gloss_uses(read_uses(Path("data/english/wic.parquet")), wordnet)
    encoder = Encoder(EncoderParams.load(), HardwareParams.load())
    write_uses(OUT / "glosses.parquet", glosses)
    store_states(glosses, encoder, RevisionParams.load().encode, OUT / "states")
    synsets = [use.id for use in glosses]
    with whole(OUT / "neighbours.npy") as partial:
        np.save(partial, neighbour_vectors(synsets, wordnet, encoder, NeighbourParams.load()))


if __name__ == "__main__":
    run(main)
