"""English induction's rule for the number of senses, and its thresholds, from SemCor dev."""

from dataclasses import asdict
from pathlib import Path

from polysem.core.files import write_json
from polysem.core.stored import FORMAT
from polysem.induction.clustering import WardParams
from polysem.tuning.english_words import (
    EnglishInductionParams,
    EnglishWords,
    mean_ari,
)
from polysem.tuning.thresholds import ThresholdParams, fit_thresholds
from stages._main import run


def main() -> None:
    params, ward = EnglishInductionParams.load(), WardParams.load()
    systems = EnglishWords("semcor", Path("data/split/dev.key"), params).systems()
    rules = {
        system: asdict(max(params.rules(), key=lambda r: mean_ari(words, r, params.counts, ward)))
        for system, words in systems.items()
    }
    thresholds = asdict(fit_thresholds(systems["head"], ThresholdParams.load()))
    settings = {"side": params.side, "counts": params.counts, "thresholds": thresholds}
    settings["ward"] = ward.model_dump()
    write_json(Path("models/english.json"), {"format": FORMAT, "rule": rules["head"], **settings})
    write_json(Path("metrics/choices/english_wsi.json"), rules)


if __name__ == "__main__":
    run(main)
