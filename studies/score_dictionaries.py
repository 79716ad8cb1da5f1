"""AXOLOTL's Russian scores, beside two baselines."""

from collections.abc import Callable, Mapping
from pathlib import Path
from statistics import fmean

from sklearn.metrics import f1_score

from polysem.core.files import read_json, write_json
from polysem.datasets.ari import ari
from polysem.datasets.dictionary_sets import (
    axolotl_rows,
)
from polysem.text.morphologies import morphology
from stages._main import run

AXOLOTL = Path("data/raw/axolotl/axolotl.test.ru.gold.tsv")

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
    systems = {**BASELINES, **{file.stem: read_json(file) for file in files}}
    table = {name: axolotl(answers) for name, answers in systems.items()}
    write_json(Path("studies/metrics/dictionaries.json"), table)


if __name__ == "__main__":
    run(main)
