"""Accuracy on MCL-WiC's test sets, and how far the probabilities are from it."""

from pathlib import Path
from statistics import fmean

from polysem.core.files import read_json, write_json
from polysem.datasets.scoring import accuracy, calibration_error
from polysem.datasets.wic import read_labels
from stages._main import run


def main() -> None:
    scores = {}
    for file in sorted(Path("data/studies/mcl_wic").glob("*.json")):
        by_pair, errors, found = {}, [], read_json(file)
        for name, chances in found["sets"].items():
            gold = read_labels(Path(f"data/raw/mcl_wic_more/test.{name}.gold"))[:: found["every"]]
            by_pair[name] = accuracy(gold, [chance > 0.5 for chance in chances])
            errors.append(calibration_error(list(zip(chances, gold, strict=True))))
        others = [score for name, score in by_pair.items() if "en" not in name]
        by_pair |= {"mean without English": fmean(others), "calibration error": fmean(errors)}
        sample = f", one pair in {found['every']}" if found["every"] > 1 else ""
        scores[file.stem + sample] = {name: round(score, 1) for name, score in by_pair.items()}
    write_json(Path("studies/metrics/mcl_wic.json"), scores)


if __name__ == "__main__":
    run(main)
