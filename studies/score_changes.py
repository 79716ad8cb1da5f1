"""Spearman's correlation of `change` and `distance` with the annotators' graded change."""

from pathlib import Path
from statistics import fmean
from typing import Any

from polysem.core.files import read_json, write_json
from polysem.datasets.change_sets import PERIODS, dwug_changed, dwug_gold, rushifteval_gold
from polysem.datasets.scoring import spearman
from stages._main import run

RAW = Path("data/raw")


def scored(words: dict[str, Any], name: str = "distance") -> dict[str, float]:
    return {word: scores[name] for word, scores in words.items() if scores[name] is not None}


def main() -> None:
    table = {}
    for file in sorted(Path("data/studies/changes").glob("*.json")):
        found, parts = read_json(file), {}
        for part in ("dev", "test"):
            gold = {n: rushifteval_gold(RAW / "rushifteval", part, n) for n in PERIODS}
            parts[part] = {n: spearman(gold[n], scored(found[f"{part} {n}"])) for n in PERIODS}
        row = {f"RuShiftEval {part}": fmean(periods.values()) for part, periods in parts.items()}
        row |= {f"test {periods}": score for periods, score in parts["test"].items()}
        graded, has_changed = dwug_gold(RAW / "dwug_en"), dwug_changed(RAW / "dwug_en")
        for name in ("distance", "change"):
            row[f"DWUG EN {name}"] = spearman(graded, scored(found["dwug"], name))
        marked = [word for word, scores in found["dwug"].items() if scores["changed"]]
        row |= {"marked": len(marked), "of them stable": sum(not has_changed[w] for w in marked)}
        sample = f", one word in {found['every']}" if found["every"] > 1 else ""
        table[file.stem + sample] = {name: round(score, 3) for name, score in row.items()}
    write_json(Path("studies/metrics/change.json"), table)


if __name__ == "__main__":
    run(main)
