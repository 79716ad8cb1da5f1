"""What `polysem disambiguate` gives for ALL's XML, and `polysem compare` for WiC, with a size."""

from pathlib import Path

from polysem.datasets.keys import read_keys, write_keys
from polysem.datasets.wic_files import WicFiles, write_verdicts
from polysem.disambiguation.disambiguator import Disambiguator
from polysem.fitting.answers import all_words_answers
from stages._main import run


def main(size: str, system: str) -> None:
    model, wic, out = (
        Disambiguator(Path("models", size), min_score=0),
        WicFiles(),
        Path("shipped/data"),
    )
    write_keys(out / f"dev/wsd/{system}.key", read_keys(Path(f"data/sizes/{size}/dev.key")))
    write_keys(out / f"predictions/wsd/{system}.ALL.key", all_words_answers(model))
    dev, test = (model.compare_uses(wic.pairs(part)) for part in ("dev", "test"))
    write_verdicts(system, (pair.same for pair in dev), (pair.same for pair in test), "shipped")


if __name__ == "__main__":
    run(main)
