"""What `polysem disambiguate` gives for ALL, and `polysem compare` for WiC, with a model."""

from pathlib import Path

from polysem.datasets.keys import write_keys
from polysem.datasets.wic_files import WicFiles, write_verdicts
from polysem.disambiguation.disambiguator import Disambiguator
from polysem.tuning.shipped_english import all_words_answers
from stages._main import run

MODELS = {"shipped": Path(), "fast": Path("models/fast")}


def main(system: str) -> None:
    model, wic = Disambiguator(MODELS[system]), WicFiles()
    write_keys(Path(f"data/predictions/wsd/{system}.ALL.key"), all_words_answers(model))
    dev, test = (model.compare_uses(wic.pairs(part)) for part in ("dev", "test"))
    write_verdicts(system, (pair.same for pair in dev), (pair.same for pair in test))


if __name__ == "__main__":
    run(main)
