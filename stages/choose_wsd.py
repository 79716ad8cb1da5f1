"""`best` is the trained system with the highest F1 on SemCor dev."""

import shutil
from pathlib import Path

from polysem.disambiguation.scoring import f1
from polysem.files import write_json
from polysem.formats.keys import read_keys
from stages._main import run


def main(*systems: str) -> None:
    gold = read_keys(Path("data/split/dev.key"))
    best = max(systems, key=lambda system: f1(gold, read_keys(Path(f"data/dev/wsd/{system}.key"))))
    for pattern in ("data/dev/wsd/{}.key", "data/predictions/wsd/{}.ALL.key"):
        shutil.copyfile(pattern.format(best), pattern.format("best"))
    shutil.copytree(f"models/wsd/{best}", "models/wsd/best", copy_function=shutil.copyfile)
    write_json(Path("metrics/choices/wsd.json"), {"best": best})


if __name__ == "__main__":
    run(main)
