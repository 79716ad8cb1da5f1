"""ARI of English induction, and its thresholds' errors, on words of SemCor dev and of ALL."""

from pathlib import Path

from polysem.files import read_json, write_json
from polysem.induction.clustering import Rule
from polysem.induction.english_words import EnglishInductionParams, mean_ari
from polysem.induction.thresholds import ThresholdParams, Thresholds, error_rates
from stages._english_words import english_words
from stages._main import run


def main() -> None:
    params, found = (
        EnglishInductionParams.load(),
        Thresholds.read(read_json(Path("models/english.json"))),
    )
    rules = {s: Rule(**r) for s, r in read_json(Path("metrics/choices/english_wsi.json")).items()}
    sets = {
        "dev": english_words("semcor", Path("data/split/dev.key"), params),
        "ALL": english_words("all_words", Path("data/raw/wsd_eval/ALL/ALL.gold.key.txt"), params),
    }
    scores, rates = {}, {}
    for name, systems in sets.items():
        aris = {s: mean_ari(words, rules[s], params.counts) for s, words in systems.items()}
        aris["shipped"] = mean_ari(systems["head"], rules["head"], params.counts, found)
        scores[name] = {"words": len(systems["head"]), **{s: round(a, 3) for s, a in aris.items()}}
        rates[name] = error_rates(systems["head"], found, ThresholdParams.load())
    write_json(Path("metrics/english_wsi.json"), scores)
    write_json(Path("metrics/english_thresholds.json"), rates)


if __name__ == "__main__":
    run(main)
