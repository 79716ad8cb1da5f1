"""English induction's rule for the number of senses, and its thresholds, from SemCor dev."""

from dataclasses import asdict
from pathlib import Path

from polysem.core.files import read_json, write_json
from polysem.induction.clustering import WardParams
from polysem.tuning.english_words import EnglishInductionParams, EnglishWords, best_rule
from polysem.tuning.settings import write_english
from polysem.tuning.size import Size
from stages._main import run


def main() -> None:
    for size in ("default", "fast"):
        write_english(Size(size))
    params = EnglishInductionParams.load()
    states = EnglishWords("semcor", Path("data/split/dev.key"), params).as_states()
    rules = {
        "bert_states": asdict(best_rule(states, params, WardParams.load())),
        "head": read_json(Path("models/english.json"))["rule"],
    }
    write_json(Path("metrics/choices/english_wsi.json"), rules)


if __name__ == "__main__":
    run(main)
