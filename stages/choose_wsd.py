"""`best` is the trained system that does best on SemCor dev, where rare senses count extra."""

import shutil
from pathlib import Path

from polysem.core.files import write_json
from polysem.datasets.keys import read_keys
from polysem.dictionaries.wordnet import WordNet
from polysem.tuning.rarity import ChoiceParams, by_rarity, merit
from stages._main import run


def main(*systems: str) -> None:
    params, wordnet = ChoiceParams.load(), WordNet(Path("data/raw/wordnet"))
    train, dev = (read_keys(Path(f"data/split/{part}.key")) for part in ("train", "dev"))
    groups = by_rarity(dev, wordnet, {key for keys in train.values() for key in keys})
    merits = {
        system: round(merit(dev, groups, read_keys(Path(f"data/dev/wsd/{system}.key")), params), 2)
        for system in systems
    }
    best = max(merits, key=merits.__getitem__)
    for pattern in ("data/dev/wsd/{}.key", "data/predictions/wsd/{}.ALL.key"):
        shutil.copyfile(pattern.format(best), pattern.format("best"))
    shutil.copytree(f"models/wsd/{best}", "models/wsd/best", copy_function=shutil.copyfile)
    write_json(Path("metrics/choices/wsd.json"), {"best": best, "merit": merits})


if __name__ == "__main__":
    run(main)
