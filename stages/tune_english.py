"""English induction's rule for the number of senses, and its thresholds, from SemCor dev."""

from dataclasses import asdict
from pathlib import Path

from polysem.files import write_json
from polysem.induction.english_words import EnglishInductionParams, mean_ari
from polysem.induction.thresholds import ThresholdParams, fit_thresholds
from polysem.weights import FORMAT
from stages._english_words import english_words
from stages._main import run


def main() -> None:
    params = EnglishInductionParams.load()
    systems = english_words("semcor", Path("data/split/dev.key"), params)
    rules = {
        system: asdict(max(params.rules(), key=lambda rule: mean_ari(words, rule, params.counts)))
        for system, words in systems.items()
    }
    thresholds = asdict(fit_thresholds(systems["head"], ThresholdParams.load()))
    settings = {"side": params.side, "counts": params.counts, "thresholds": thresholds}
    write_json(Path("models/english.json"), {"format": FORMAT, "rule": rules["head"], **settings})
    write_json(Path("metrics/choices/english_wsi.json"), rules)


if __name__ == "__main__":
    run(main)
