"""The committed lock, metrics, predictions and figures belong to the committed code."""

import hashlib
import json
import re
import shutil
from functools import reduce
from operator import getitem
from pathlib import Path

import pytest

from polysem import SenseSpace
from polysem.core.files import read_json
from polysem.core.params import read_params
from polysem.datasets.ari import ari_by_word, weighted_ari
from polysem.datasets.keys import read_keys
from polysem.datasets.russe import read_columns, read_senses
from polysem.datasets.scoring import accuracy, f1
from polysem.datasets.wic import read_labels
from polysem.model.loading import SHIPPED
from polysem.project.export import export
from polysem.report.tables import markdown, score_tables, shipped_tables, study_tables

PIPELINES, SIZES = [".", "shipped", "studies"], ["default", "fast", "large"]
UNCOMMITTED = re.compile("shipped/data/(?!predictions)")  # in DVC's cache, so no clone has it


def dvc_hash(path):
    """A folder's is that of the list of its files' hashes."""
    if path.is_file():
        return hashlib.md5(path.read_bytes()).hexdigest()
    files = (file for file in path.rglob("*") if file.is_file() and "__pycache__" not in file.parts)
    names = sorted(file.relative_to(path).as_posix() for file in files)
    listing = json.dumps([{"md5": dvc_hash(path / name), "relpath": name} for name in names])
    return f"{hashlib.md5(listing.encode()).hexdigest()}.dir"


def test_a_folder_s_hash_is_dvc_s(project):
    deps = read_params(project / "dvc.lock")["stages"]["build_vectors"]["deps"]
    assert "polysem/papers/centerword" in [dep["path"] for dep in deps]
    assert all(dvc_hash(project / dep["path"]) == dep["md5"] for dep in deps)


def parts_of(folder):
    return {path.name: dvc_hash(path) for path in folder.iterdir() if path.name != "manifest.json"}


@pytest.mark.slow
def test_the_shipped_models_are_the_locked_ones():
    """Like the locks, it fails between a change of the pipelines and the next real run."""
    locks = [read_params(Path(folder, "dvc.lock"))["stages"] for folder in PIPELINES]
    locked = {out["path"]: out["md5"] for lock in locks for s in lock.values() for out in s["outs"]}
    for name in SIZES:
        hashes = read_json(SHIPPED / name / "manifest.json")["dvc_lock"]
        assert hashes and hashes.items() <= locked.items(), name


def test_an_export_of_the_committed_run_is_what_ships(tmp_path):
    project = tmp_path / "project"
    shutil.copytree(SHIPPED, project / "models")
    for name in ("shipped/metrics", "studies/metrics"):
        shutil.copytree(name, project / name)
    for name in ("params.yaml", "shipped/params.yaml"):
        shutil.copyfile(name, project / name)
    export(project, tmp_path / "default")
    for name in SIZES:
        assert parts_of(tmp_path / name) == parts_of(SHIPPED / name), name
        new, old = (read_json(home / name / "manifest.json") for home in (tmp_path, SHIPPED))
        assert new == old | {"dvc_lock": {}}, name


def test_an_exported_model_answers_as_its_project_does(shipped_project, tmp_path):
    """The project is made to look like a real one, since the sample's is refused."""
    project = shutil.copytree(shipped_project, tmp_path / "project")
    shutil.copyfile("params.yaml", project / "params.yaml")
    export(project, tmp_path / "mine")
    assert (
        read_json(tmp_path / "mine-fast/manifest.json")["parts"]["definitions"]
        == "../mine/definitions"
    )
    locked = read_json(tmp_path / "mine/manifest.json")["dvc_lock"]
    assert locked["models/encoders/xlmr"] == dvc_hash(project / "models/encoders/xlmr")
    for exported, trained in {"mine": "default", "mine-fast": "fast"}.items():
        spaces = SenseSpace(tmp_path / exported), SenseSpace(project / "models" / trained)
        first, second = (s.compare("Замок на горе.", "Ключ от замка.", "замок") for s in spaces)
        assert first.probability == second.probability


@pytest.mark.slow
@pytest.mark.parametrize("folder", PIPELINES)
def test_the_lock_matches_the_code_and_the_params(folder):
    """Slow-marked because it must fail between a change of code and the next real run."""
    stages = read_params(Path(folder, "dvc.lock"))["stages"]
    code = "polysem/", "stages/", "shipped/", "studies/"
    # The studies record the other pipelines' outputs as they were when each study ran.
    committed = (*code, "metrics", "data/predictions") if folder == "." else code
    for entry in (e for stage in stages.values() for e in stage["deps"] + stage["outs"]):
        if entry["path"].startswith(committed) and not UNCOMMITTED.match(entry["path"]):
            assert dvc_hash(Path(entry["path"])) == entry["md5"], entry
    declared = read_params(Path(folder, "dvc.yaml"))["stages"]
    for name, stage in stages.items():
        entry = declared[name.partition("@")[0]]
        listed = {
            dep for dep in entry.get("do", entry)["deps"] if dep.startswith(code) and "$" not in dep
        }
        assert listed <= {dep["path"] for dep in stage["deps"]}, name
    for file in ("params.yaml", "shipped/params.yaml", "studies/params.yaml"):
        params = read_params(Path(file))
        for stage in stages.values():
            for key, value in stage.get("params", {}).get(file, {}).items():
                assert reduce(getitem, key.split("."), params) == value, key
    if folder == ".":  # `track` records the whole file, so a new key shows too
        assert stages["track"]["params"]["params.yaml"] == read_params(Path("params.yaml"))


@pytest.mark.parametrize(
    ("page", "tables", "metrics"),
    [
        ("results", score_tables, "metrics"),
        ("results languages", shipped_tables, "shipped/metrics"),
        ("studies", study_tables, "studies/metrics"),
    ],
)
def test_the_manual_shows_the_metrics(page, tables, metrics):
    text = "".join(Path(f"docs/{name}.md").read_text(encoding="utf-8") for name in page.split())
    for table in tables(Path(metrics)).values():
        assert markdown(table) in text, "paste the output of `python -m polysem.report.tables`"


@pytest.mark.parametrize("pipeline", [".", "shipped"])
def test_the_predictions_give_the_metrics(real, pipeline):
    predictions = Path(pipeline, "data/predictions")
    keys = read_keys(real("wsd_eval") / "ALL/ALL.gold.key.txt")
    for system, scores in read_json(Path(pipeline, "metrics/wsd.json")).items():
        assert round(f1(keys, read_keys(predictions / f"wsd/{system}.ALL.key")), 1) == scores["ALL"]
    labels = read_labels(real("wic") / "test/test.gold.txt")
    for system, scores in read_json(Path(pipeline, "metrics/wic.json")).items():
        predicted = read_labels(predictions / f"wic/{system}.test.txt")
        assert round(accuracy(labels, predicted), 1) == scores["test"]
    for dataset, methods in read_json(Path(pipeline, "metrics/wsi.json")).items():
        gold = read_columns(
            real("russe") / dataset / "test-solution.csv", ["word", "gold_sense_id"]
        )
        for method, scores in methods.items():
            found = read_senses(
                predictions / f"wsi/{dataset}.{method}.test.csv", "predict_sense_id"
            )
            by_word = ari_by_word(gold["word"], gold["gold_sense_id"], list(found.values()))
            assert round(weighted_ari(by_word), 3) == scores["test_ari"]
