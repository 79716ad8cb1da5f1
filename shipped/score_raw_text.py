"""F1 on ALL from running text, and how far the answers' probabilities are from their accuracy."""

from pathlib import Path

from polysem.core.files import read_json, write_json
from polysem.datasets.keys import read_keys
from polysem.datasets.scoring import calibration_error, precision_recall_f1
from polysem.datasets.uses import read_uses
from stages._main import run


def main() -> None:
    labels = read_keys(Path("data/raw/wsd_eval/ALL/ALL.gold.key.txt"))
    gold = {use.id: labels[use.id] for use in read_uses(Path("data/english/all_words.parquet"))}
    answers = read_keys(Path("shipped/data/predictions/raw_text/shipped.ALL.key"))
    scores = read_json(Path("shipped/data/raw_text_scores.json"))
    figures = dict(
        zip(("precision", "recall", "f1"), precision_recall_f1(gold, answers), strict=True)
    )
    judged = [(scores[name], keys[0] in gold[name]) for name, keys in answers.items()]
    figures["calibration_error"] = calibration_error(judged)
    write_json(
        Path("shipped/metrics/raw_text.json"), {name: round(x, 1) for name, x in figures.items()}
    )


if __name__ == "__main__":
    run(main)
