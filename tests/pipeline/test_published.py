"""The committed lock, metrics, predictions and figures belong to the committed code."""

import hashlib
from functools import reduce
from operator import getitem
from pathlib import Path

import pytest

from polysem.disambiguation.scoring import accuracy, f1
from polysem.files import read_json
from polysem.formats.keys import read_keys
from polysem.formats.russe import read_columns, read_senses
from polysem.formats.wic import read_labels
from polysem.induction.scoring import ari_by_word, weighted_ari
from polysem.params import read_params
from polysem.report.tables import markdown, score_tables, study_tables

PREDICTIONS = Path("data/predictions")


@pytest.mark.slow
@pytest.mark.parametrize("folder", [".", "studies"])
def test_the_lock_matches_the_code_and_the_params(folder):
    """Slow-marked because it must fail between a change of code and the next real run."""
    stages = read_params(Path(folder, "dvc.lock"))["stages"]
    committed = "polysem/", "stages/", "studies/", "metrics/"
    for entry in (e for stage in stages.values() for e in stage["deps"] + stage["outs"]):
        if entry["path"].startswith(committed) and "nfiles" not in entry:
            assert hashlib.md5(Path(entry["path"]).read_bytes()).hexdigest() == entry["md5"], entry
    for file in ("params.yaml", "studies/params.yaml"):
        params = read_params(Path(file))
        for stage in stages.values():
            for key, value in stage.get("params", {}).get(file, {}).items():
                assert reduce(getitem, key.split("."), params) == value, key
    if folder == ".":  # `track` records the whole file, so a new key shows too
        assert stages["track"]["params"]["params.yaml"] == read_params(Path("params.yaml"))


@pytest.mark.parametrize(
    ("page", "tables", "metrics"),
    [("results", score_tables, "metrics"), ("studies", study_tables, "studies/metrics")],
)
def test_the_manual_shows_the_metrics(page, tables, metrics):
    text = Path(f"docs/{page}.md").read_text(encoding="utf-8")
    for table in tables(Path(metrics)).values():
        assert markdown(table) in text, "paste the output of `python -m polysem.report.tables`"


def test_the_predictions_give_the_metrics(real):
    keys = read_keys(real("wsd_eval") / "ALL/ALL.gold.key.txt")
    for system, scores in read_json(Path("metrics/wsd.json")).items():
        assert round(f1(keys, read_keys(PREDICTIONS / f"wsd/{system}.ALL.key")), 1) == scores["ALL"]
    labels = read_labels(real("wic") / "test/test.gold.txt")
    for system, scores in read_json(Path("metrics/wic.json")).items():
        predicted = read_labels(PREDICTIONS / f"wic/{system}.test.txt")
        assert round(accuracy(labels, predicted), 1) == scores["test"]
    for dataset, methods in read_json(Path("metrics/wsi.json")).items():
        gold = read_columns(
            real("russe") / dataset / "test-solution.csv", ["word", "gold_sense_id"]
        )
        for method, scores in methods.items():
            found = read_senses(
                PREDICTIONS / f"wsi/{dataset}.{method}.test.csv", "predict_sense_id"
            )
            by_word = ari_by_word(gold["word"], gold["gold_sense_id"], list(found.values()))
            assert round(weighted_ari(by_word), 3) == scores["test_ari"]
