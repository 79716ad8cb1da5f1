"""ARI of English induction, and its thresholds' errors, on words of SemCor dev and of ALL."""

from functools import partial
from pathlib import Path

from polysem.core.files import read_json, write_json
from polysem.induction.clustering import Rule, WardParams
from polysem.induction.engine import Engine
from polysem.senses.matching import Matcher
from polysem.text.languages import ENGLISH
from polysem.tuning.english_words import (
    EnglishInductionParams,
    EnglishWords,
    mean_ari,
    weighted_ari,
)
from polysem.tuning.shipped_induction import shipped_senses
from polysem.tuning.size import Size
from polysem.tuning.thresholds import ThresholdParams, error_rates
from stages._main import run


def main() -> None:
    params, ward, engine = EnglishInductionParams.load(), WardParams.load(), Engine(Path())
    induce, route = partial(shipped_senses, engine), engine.space.route(ENGLISH)
    rules = {s: Rule(**r) for s, r in read_json(Path("metrics/choices/english_wsi.json")).items()}
    sets = {
        "dev": EnglishWords("semcor", Path("data/split/dev.key"), params),
        "ALL": EnglishWords("all_words", Path("data/raw/wsd_eval/ALL/ALL.gold.key.txt"), params),
    }
    scores, rates, limits = {}, {}, ThresholdParams.load()
    for name, words in sets.items():
        systems = {"bert_states": words.as_states(), "head": words.through(Size("default"))}
        windows = route.windows([use for word in systems["head"] for use in word.uses])
        for head in [*route.heads, engine.space.definitions.head]:
            head.remember(windows[:1], head.inputs(windows[:1]))  # and so all that follow
        aris = {s: mean_ari(own, rules[s], params.counts, ward) for s, own in systems.items()}
        aris["shipped"] = weighted_ari(
            systems["head"], (induce(w.uses)[0] for w in systems["head"])
        )
        scores[name] = {"words": len(systems["head"]), **{s: round(a, 3) for s, a in aris.items()}}
        rates[name] = error_rates(systems["head"], Matcher(engine.space), limits, induce)
        # Where no one sense is large enough to be matched, whole words stand for the mixed sets.
        if large := [word.uses for word in systems["head"] if len(word.uses) >= limits.many]:
            merged = 100 * sum(max(induce(uses)[0]) == 1 for uses in large) / len(large)
            rates[name].setdefault("large_merged", round(merged, 1))
    write_json(Path("metrics/english_wsi.json"), scores)
    write_json(Path("metrics/english_thresholds.json"), rates)


if __name__ == "__main__":
    run(main)
