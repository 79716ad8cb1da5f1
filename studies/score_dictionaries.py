"""Accuracy on ELEXIS-WSD's ambiguous words, and AXOLOTL's russian scores, beside two baselines."""

from collections.abc import Callable, Mapping
from pathlib import Path
from statistics import fmean
from typing import Any

from sklearn.metrics import f1_score

from polysem.core.files import read_json, write_json
from polysem.datasets.ari import ari
from polysem.datasets.dictionary_sets import (
    axolotl_rows,
    elexis_files,
    elexis_labels,
    elexis_senses,
    elexis_uses,
)
from polysem.datasets.scoring import calibration_error
from polysem.text.morphologies import morphology
from stages._main import run
from studies.params import DictionaryStudy

ELEXIS, AXOLOTL = Path("data/raw/elexis"), Path("data/raw/axolotl/axolotl.test.ru.gold.tsv")

Baseline = Callable[[str, Mapping[str, str], str], str]  # takes a text, definitions and a language


def lesk(text: str, senses: Mapping[str, str], language: str) -> str:
    """The sense whose definition shares most lemmas with the text; of several, the first."""

    def words(russian: str) -> set[str]:
        return {lemma for lemma, _ in morphology(language).collocates(russian or "")}

    near = words(text)
    return max(senses, key=lambda name: len(near & words(senses[name])))


BASELINES: dict[str, Baseline] = {
    "first sense": lambda _, senses, __: next(iter(senses)),
    "Lesk": lesk,
}


def elexis(language: str, answers: Mapping[str, Any]) -> dict[str, list[tuple[Any, ...]]]:
    """For each system and word: whether it is right, and any score and flag."""
    entries, gold = (
        elexis_senses(elexis_files(ELEXIS, language)[1]),
        elexis_labels(ELEXIS, language),
    )
    cases: dict[str, list[tuple[Any, ...]]] = {name: [] for name in [*BASELINES, *answers]}
    for use in elexis_uses(ELEXIS, language, "test"):
        senses = {row["sense_id"]: row["definition"] for row in entries[use.lemma, use.pos]}
        if (right := gold.get(use.id)) in senses:
            for name, baseline in BASELINES.items():
                cases[name].append((baseline(use.text, senses, language) == right,))
            for name, given in answers.items():
                key, score, flag = given[language][use.id]
                cases[name].append((key == right, score or 0, bool(flag)))
    return cases


def axolotl(answers: Mapping[str, str] | Baseline) -> dict[str, float]:
    """As the task has them, each averaged over words. In the F1 all new senses are one class."""
    old, aris, scores = axolotl_rows(AXOLOTL, "old"), [], []
    for word, rows in axolotl_rows(AXOLOTL, "new").items():
        senses = {row["sense_id"]: row["gloss"] for row in old.get(word, [])}
        gold = [row["sense_id"] for row in rows]
        if callable(answers):
            found = [answers(row["example"], senses or {"": ""}, "ru") for row in rows]
        else:
            found = [answers[row["usage_id"]] for row in rows]
        aris.append(ari(gold, found))
        pairs = [
            (g, f if f in senses else "new")
            for g, f in zip(gold, found, strict=True)
            if g in senses
        ]
        scores += (
            [f1_score(*zip(*pairs, strict=True), average="macro", zero_division=0)] if pairs else []
        )
    return {"AXOLOTL F1": round(fmean(scores), 3), "AXOLOTL ARI": round(fmean(aris), 3)}


def main() -> None:
    files = sorted(Path("data/studies/dictionaries").glob("*.json"))
    answers = {file.stem: read_json(file) for file in files}
    cases = {code: elexis(code, answers) for code in DictionaryStudy.load().languages}
    table = {}
    for name in [*BASELINES, *answers]:
        row = {
            code: 100 * fmean(case[0] for case in by_system[name])
            for code, by_system in cases.items()
        }
        row["mean"] = fmean(row.values())
        if name in answers:
            all_cases = [case for by_system in cases.values() for case in by_system[name]]
            row["calibration error"] = calibration_error([(s, right) for right, s, _ in all_cases])
            row["flagged"] = 100 * fmean(flag for *_, flag in all_cases)
        russian = axolotl(BASELINES.get(name) or answers[name]["axolotl"])
        table[name] = {column: round(score, 1) for column, score in row.items()} | russian
    write_json(Path("studies/metrics/dictionaries.json"), table)


if __name__ == "__main__":
    run(main)
