"""Test labels decide nothing, and the costly stages change only with their revision."""

import re
import shutil

import numpy as np
import pytest
from support import ROOT, shell

from polysem.encoder.states import States
from polysem.files import read_json
from polysem.params import read_params

# What each revision gives on the sample. If this test fails after a change of code, raise the
# revision in params.yaml and add the new values here.
GOLDEN = {
    "encode": {1: [-0.219, -0.518, -0.222, 0.044, 346, 130]},
    "train_lm": {1: [1.3603, 1.2919]},
}


def test_encode_matches_its_revision(project):
    states = States.load(project / "data/states/semcor")
    parts = states.tokens, states.targets, states.means, states.static
    found = [
        *(float(part[-1].ravel()[7]) for part in parts),
        len(states.tokens),
        states.position.sum(),
    ]
    assert found == pytest.approx(GOLDEN["encode"][read_params()["revision"]["encode"]], abs=3e-3)


def test_train_lm_matches_its_revision(project):
    first = read_json(project / "metrics/curves/lm.json")[0]
    golden = GOLDEN["train_lm"][read_params()["revision"]["train_lm"]]
    assert [first["train_loss"], first["dev_loss"]] == pytest.approx(golden, abs=0.02)


def test_no_model_that_is_scored_on_wic_has_seen_wordnet_s_examples():
    stages = read_params(ROOT / "dvc.lock")["stages"]

    def sources(name):
        deps = [dep["path"] for dep in stages[name]["deps"]]
        makers = {n for n, s in stages.items() for out in s["outs"] if out["path"] in deps}
        return makers.union(*map(sources, makers))

    assert {"encode@examples", "train_gloss_examples"} <= sources("choose_wsd")
    assert not {"encode@examples", "train_gloss_examples"} & sources("train_wic")


def scramble(folder):
    rng = np.random.default_rng(0)
    for path in folder.glob("russe/*/test-solution.csv"):
        head, *rows = [line.split("\t") for line in path.read_text().splitlines()]
        rows = [[*row[:2], str(rng.integers(3)), *row[3:]] for row in rows]
        rewrite(path, ["\t".join(row) for row in [head, *rows]])
    path = folder / "wsd_eval/ALL/ALL.gold.key.txt"
    ids, keys = zip(*map(str.split, path.read_text().splitlines()), strict=True)
    rewrite(path, map(" ".join, zip(ids, rng.permutation(keys), strict=True)))
    path = folder / "wic/test/test.gold.txt"
    rewrite(path, ["F" if label == "T" else "T" for label in path.read_text().split()])


def rewrite(path, lines):
    path.unlink()
    path.write_text("\n".join(lines) + "\n")


def predictions(folder):
    files = filter(lambda path: path.is_file(), (folder / "data/predictions").rglob("*"))
    return {file.name: file.read_bytes() for file in files}


@pytest.mark.slow
def test_predictions_do_not_change_when_test_labels_are_scrambled(project, tmp_path, monkeypatch):
    """Everything runs cold, so that a stage that reads the labels undeclared is caught too."""
    folder = shutil.copytree(project, tmp_path / "project")
    scramble(folder / "data/sample")
    manifest = folder / "data/sample/sources.tsv"
    manifest.write_text(re.sub(r"\t\d+\t\w{64}\t", "\t\t\t", manifest.read_text()))
    monkeypatch.setenv("POLYSEM_CACHE", str(tmp_path / "cache"))
    shell(folder, "dvc", "repro", "--force", "score_wsi", "score_wsd", "score_wic")
    assert predictions(folder) == predictions(project)
    for task in ("wsi", "wsd"):
        assert read_json(folder / f"metrics/{task}.json") != read_json(
            project / f"metrics/{task}.json"
        )
