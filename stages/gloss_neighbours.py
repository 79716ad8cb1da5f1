"""Each gloss's WordNet neighbours as a vector, for the papers' heads."""

from pathlib import Path

import numpy as np

from polysem.core.files import read_json, whole
from polysem.datasets.uses import read_uses
from polysem.dictionaries.wordnet import WordNet
from polysem.encoder.hardware import HardwareParams
from polysem.encoder.model import Encoder, EncoderParams
from polysem.senses.neighbours import NeighbourParams, neighbour_vectors
from stages._main import run


def main() -> None:
    synsets = [use.id for use in read_uses(Path("data/english/glosses.parquet"))]
    wordnet = WordNet(Path("data/raw/wordnet"))
    params = EncoderParams(**read_json(Path("data/states/glosses/states.json"))["encoder"])
    encoder = Encoder(params, HardwareParams(device="cpu", matmul="plain"))
    with whole(Path("data/neighbours/states.npy")) as partial:
        np.save(partial, neighbour_vectors(synsets, wordnet, encoder, NeighbourParams.load()))


if __name__ == "__main__":
    run(main)
