"""Test labels decide nothing, and the costly stages change only with their revision."""

import re
import shutil
from functools import cache
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from auditing import PRELOADED, audited
from support import ROOT, overlap, shell

from polysem.core.files import read_json
from polysem.core.params import read_params
from polysem.datasets.uses import read_uses
from polysem.dictionaries.uses import example_uses
from polysem.encoder.states import States
from polysem.fitting.space.labels import EnglishLabels
from polysem.fitting.space.sets import StoredSets, encoder_data
from polysem.papers.centerword.model import CenterwordModel
from stages import prepare_russe

# What each revision gives on the sample. If this test fails after a change of code, raise the
# revision in params.yaml and add the new values here.
GOLDEN = {
    "encode": {
        1: {
            "tokens": [-0.919, -0.113, 0.735, 0.092],
            "targets": [-0.526, -0.145, 0.047, -0.125],
            "means": [-0.376, -0.161, -0.187, -0.109],
            "lengths": [10.248, 7.686, 1.601, 4.484],
            "passage": [11.369, 28.022, 4.964, 3.363],
            "position": [2.882, 1.922, -1.922, 2.882],
            "static": [-0.015, -0.023, 0.079, 0.135],
            "word": [10.088, 3.363, -0.801, 4.644],
            "int8": [-0.589, -0.027, -0.445, -0.054],
        }
    },
    "train_lm": {
        2: {
            "losses": [1.5363, 1.0915],
            "vectors": [0.199, -0.061, -1.064, 0.106],
            "attention": [0.249, -0.088, 0.121, -0.089],
        }
    },
}


def probes(array):
    """Four fixed directions through all its numbers, each about as large as a number is."""
    values = np.asarray(array, dtype=float).ravel()
    directions = np.random.default_rng(0).choice([-1, 1], (4, len(values)))
    return (directions @ values / len(values) ** 0.5).round(3).tolist()


def encoded(project):
    exact, int8 = (
        States.load(project / "data" / n / "states/semcor") for n in ("", "encoders/xlmr")
    )
    return {name: probes(array) for name, array in vars(exact).items()} | {
        "int8": probes(int8.targets)
    }


def trained(project):
    first = read_json(project / "metrics/curves/lm.json")[0]
    model = CenterwordModel.load(project / "models/centerword")
    contexts = pd.read_parquet(project / "data/contexts.parquet")["context"].str.split()
    attention, vectors = model.attend(list(contexts))
    return {
        "losses": [first["train_loss"], first["dev_loss"]],
        "vectors": probes(vectors),
        "attention": probes(np.concatenate(attention)),
    }


def test_encode_matches_its_revision(shipped_project):
    golden = GOLDEN["encode"][read_params(ROOT / "params.yaml")["revision"]["encode"]]
    for name, found in encoded(shipped_project).items():
        assert found == pytest.approx(golden[name], abs=0.15 if name == "int8" else 3e-3), name


def test_train_lm_matches_its_revision(project):
    golden, found = (
        GOLDEN["train_lm"][read_params(ROOT / "params.yaml")["revision"]["train_lm"]],
        trained(project),
    )
    for name, tolerance in {"losses": 0.005, "vectors": 0.05, "attention": 0.01}.items():
        assert found[name] == pytest.approx(golden[name], abs=tolerance), name


@cache
def locked(project):
    """The stages of `shipped` have that before their names."""
    stages = read_params(project / "dvc.lock")["stages"]
    if (lock := project / "shipped/dvc.lock").exists():
        stages |= {f"shipped:{name}": s for name, s in read_params(lock)["stages"].items()}
    return stages


def upstream(project, stage):
    """The stage, and all stages whose outputs reach it."""
    stages, found, fresh = locked(project), set(), {stage}
    while fresh:
        found |= fresh
        deps = {dep["path"] for name in fresh for dep in stages[name]["deps"]}
        outs = ((name, out["path"]) for name in stages for out in stages[name]["outs"])
        fresh = {name for name, out in outs if any(overlap(out, dep) for dep in deps)} - found
    return found


def test_each_paper_runs_nothing_of_the_other(project):
    induction, disambiguation = upstream(project, "score_wsi"), upstream(project, "score_wsd")
    assert "train_lm" in induction and "train_dece2s" in disambiguation
    assert induction & disambiguation == {"check_params"}


def test_no_model_that_is_scored_on_wic_has_seen_its_sentences(shipped_project, monkeypatch):
    """The sample's examples of nouns and verbs are WiC sentences, as many of WordNet's are."""
    monkeypatch.chdir(shipped_project)
    wic, semcor = (read_uses(Path(f"data/english/{name}.parquet")) for name in ("wic", "semcor"))
    labels, sentences = EnglishLabels(), {use.text for use in wic}
    examples = dict(example_uses(semcor, labels.wordnet))
    taken = {use.id for use in examples if use.text.replace(" .", ".") in sentences}
    assert taken
    for encoder in read_params(Path("shipped/params.yaml"))["encoders"]:
        train, _ = labels.parts(StoredSets(encoder_data(encoder)), ["examples", "glossed"])
        assert not taken & {use.id for use in train.uses}


@pytest.fixture
def all_reads(reads, shipped_reads):
    return reads | {f"shipped:{stage}": paths for stage, paths in shipped_reads.items()}


def readers_of(reads, *endings):
    return {stage for stage, paths in reads.items() if any(p.endswith(endings) for p in paths)}


def test_no_shipped_part_is_fitted_on_wic(shipped_project, all_reads):
    labelled = readers_of(all_reads, "wic/train/train.gold.txt")
    assert "train_wic" in labelled
    for stage in ("shipped:predict_english@default", "shipped:predict_english@fast"):
        assert labelled & upstream(shipped_project, stage) <= {"download@wic"}


def test_only_scoring_stages_read_test_labels(shipped_project, all_reads):
    labels = "test-solution.csv", "ALL.gold.key.txt", "test.gold.txt", "ru-ru.gold", ".conllu"
    readers = readers_of(all_reads, *labels)
    scoring = {stage for stage in all_reads if stage.removeprefix("shipped:").startswith("score")}
    copying = {stage for stage in readers if "download@" in stage}
    # RUSSE has contexts and labels in one file. The next test is about that. A treebank has all
    # its parts in one, and test_treebanks.py holds the test part out. So has ELEXIS-WSD, and
    # test_suite_sets.py does the same for it.
    preparing = {"prepare_russe", "shipped:prepare_words", "shipped:prepare_suite"}
    assert readers - copying == scoring | preparing
    for stage in all_reads.keys() - scoring - {"report", "track", "shipped:track"}:
        assert not upstream(shipped_project, stage) & scoring, stage


def test_russe_s_labels_do_not_reach_its_contexts(project, tmp_path, monkeypatch):
    scramble(shutil.copytree(project / "data/raw", tmp_path / "data/raw"))
    monkeypatch.chdir(tmp_path)
    prepare_russe.main()
    files = [{f.name: f.read_bytes() for f in p.glob("data/russe/*")} for p in (tmp_path, project)]
    assert files[0] == files[1] != {}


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
    files = folder.glob("**/data/predictions/*/*")
    return {file.relative_to(folder): file.read_bytes() for file in files}


@pytest.mark.slow
def test_predictions_do_not_change_when_test_labels_are_scrambled(
    shipped_project, tmp_path, monkeypatch
):
    """Everything runs cold, so that a stage that reads the labels undeclared is caught too."""
    folder = shutil.copytree(shipped_project, tmp_path / "project")
    scramble(folder / "data/sample")
    manifest = folder / "data/sample/sources.tsv"
    manifest.write_text(re.sub(r"\t\d+\t\w{64}\t", "\t\t\t", manifest.read_text()))
    monkeypatch.setenv("POLYSEM_CACHE", str(tmp_path / "cache"))
    command = *PRELOADED, "dvc", "repro", "--force", "--all-pipelines"
    shell(folder, *command, env=audited(tmp_path / "reads"))
    assert predictions(folder) == predictions(shipped_project)
    names = [f"{home}metrics/{t}.json" for home in ("", "shipped/") for t in ("wsi", "wsd", "wic")]
    for name in [*names, "shipped/metrics/raw_text.json"]:
        assert read_json(folder / name) != read_json(shipped_project / name), name
