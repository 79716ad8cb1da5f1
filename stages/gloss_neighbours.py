"""Each gloss's WordNet neighbours as a vector, for both English encoders."""

from pathlib import Path

import numpy as np

from polysem.disambiguation.neighbours import neighbour_vectors
from polysem.encoder.hardware import HardwareParams
from polysem.encoder.model import Encoder, EncoderParams
from polysem.files import read_json, whole
from polysem.formats.uses import read_uses
from polysem.formats.wordnet import WordNet
from stages._main import run


def main() -> None:
    synsets = [use.id for use in read_uses(Path("data/english/glosses.parquet"))]
    wordnet = WordNet(Path("data/raw/wordnet"))
    for name in ("states", "fast_states"):
        params = EncoderParams(**read_json(Path("data", name, "glosses/states.json"))["encoder"])
        encoder = Encoder(params, HardwareParams(device="cpu", matmul="plain"))
        with whole(Path(f"data/neighbours/{name}.npy")) as partial:
            np.save(partial, neighbour_vectors(synsets, wordnet, encoder))


if __name__ == "__main__":
    run(main)
