"""ARI of English induction on words of SemCor dev and of ALL."""

from functools import partial
from pathlib import Path

from polysem.core.files import write_json
from polysem.fitting.answers import induced_senses
from polysem.fitting.calibration.english_words import (
    EnglishInductionParams,
    EnglishWords,
    best_rule,
    mean_ari,
    weighted_ari,
)
from polysem.model.loading import load_model
from polysem.text.languages import ENGLISH
from stages._main import run


def main() -> None:
    params, model = EnglishInductionParams.load(), load_model(Path("models/default"))
    induce, spec = partial(induced_senses, model), model.induction.languages[ENGLISH]
    sets = {
        "dev": EnglishWords("semcor", Path("data/split/dev.key"), params),
        "ALL": EnglishWords("all_words", Path("data/raw/wsd_eval/ALL/ALL.gold.key.txt"), params),
    }
    states_rule = best_rule(sets["dev"].as_states(model), params, spec.ward)
    rules = {"bert_states": states_rule, "head": spec.rules[spec.method]}
    scores = {}
    for name, words in sets.items():
        systems = {"bert_states": words.as_states(model), "head": words.through(model)}
        aris = {s: mean_ari(systems[s], rules[s], spec.counts, spec.ward) for s in systems}
        aris["shipped"] = weighted_ari(systems["head"], (induce(w.uses) for w in systems["head"]))
        scores[name] = {"words": len(systems["head"]), **{s: round(a, 3) for s, a in aris.items()}}
    write_json(Path("shipped/metrics/english_wsi.json"), scores)


if __name__ == "__main__":
    run(main)
