"""The researcher's four habits, end to end on the sample."""

import json
import os
import re
import shutil
import signal
import socket
import subprocess
import time

import httpx
import pytest
from support import mlflow_runs, shell, stages_run

from polysem.core.files import read_json

TASKS = "wsi", "wsd", "wic"


@pytest.fixture(scope="module")
def experiment(project, tmp_path_factory):
    folder = tmp_path_factory.mktemp("experiment") / "project"
    shutil.copytree(project, folder)
    return folder, shell(folder, "dvc", "exp", "run", "-n", "deeper", "-S", "capsule.layers=3")


@pytest.fixture(scope="module")
def runs(experiment):
    return mlflow_runs(experiment[0])


def test_a_second_repro_does_nothing(project):
    done = shell(project, "dvc", "repro")
    assert stages_run(done) == set()
    assert "up to date" in done.stdout
    assert shell(project, "git", "status", "--porcelain").stdout == ""


def test_the_repro_is_one_finished_mlflow_run(project):
    _, [run] = mlflow_runs(project)
    assert run.info.status == "FINISHED"
    wsd = read_json(project / "metrics/wsd.json")
    assert run.data.metrics["wsd/dece2s/ALL"] == wsd["dece2s"]["ALL"]


def test_the_metrics_follow_the_contract(project):
    wsi, wsd, wic = (read_json(project / f"metrics/{task}.json") for task in TASKS)
    methods = {"tfidf", "tfidf_chi2", "attention", "tfidf_attention", "decoder", "combined", "best"}
    assert list(wsi) == ["bts-rnc", "active-dict", "wiki-wiki"]
    choices = read_json(project / "metrics/choices/wsi.json")
    for dataset, scores in wsi.items():
        assert methods == set(scores)
        assert scores["best"] == scores[choices[dataset]["best"]]
    assert {"mfs", "first_sense", "bert_knn", "bert_wordmatch", "dece2s"} == set(wsd)
    sets = ["senseval2", "senseval3", "semeval2007", "semeval2013", "semeval2015"]
    assert list(wsd["dece2s"]) == ["dev", *sets, "ALL"]
    assert wsd["first_sense"]["ALL"] == round(100 * 7 / 13, 1)
    assert wsd["bert_knn"]["ALL"] > wsd["first_sense"]["ALL"]
    assert {"bert_cosine", "dece2s"} == set(wic)


def test_the_shipped_metrics_follow_the_contract(shipped_project):
    wsi, wsd, wic = (read_json(shipped_project / f"shipped/metrics/{task}.json") for task in TASKS)
    assert all({"shipped", "best", "head"} <= set(scores) for scores in wsi.values())
    assert set(wsd) == set(wic) == {"shipped", "fast"}
    assert list(wsd["shipped"]) == list(read_json(shipped_project / "metrics/wsd.json")["dece2s"])
    runs = mlflow_runs(shipped_project)[1]
    assert [run.info.status for run in runs] == ["FINISHED"] * 2
    assert runs[0].data.metrics["shipped/wsd/fast/ALL"] == wsd["fast"]["ALL"]


def test_no_stage_prints_a_line_of_source(shipped_project, sample_runs):
    log = "".join(file.read_text() for file in sample_runs["logs"].glob("*.log"))
    assert "warning: " in log and "trained on the sample" in log
    assert not re.search(r"\.py:\d+: \w*Warning", log)


@pytest.mark.slow
def test_a_capsule_experiment_retrains_and_rescores_only_dece2s(experiment):
    ran = stages_run(experiment[1])
    needed = {"train_dece2s", "predict_wsd@dece2s", "train_wic", "write_manifest", "track"}
    assert needed <= ran <= needed | {"check_params", "score_wsd", "score_wic", "report"}


@pytest.mark.slow
def test_metrics_diff_shows_the_difference(experiment):
    changed = json.loads(shell(experiment[0], "dvc", "metrics", "diff", "--json").stdout)
    assert changed["metrics/training/dece2s.json"]["dev_loss"]["diff"] != 0
    assert "metrics/wsi.json" not in changed


@pytest.mark.slow
def test_plots_diff_shows_both_curves(experiment):
    shell(experiment[0], "dvc", "plots", "diff")
    page = (experiment[0] / "dvc_plots/index.html").read_text()
    assert all(text in page for text in ("DecE2S dev F1", '"rev": "workspace"', '"rev": "HEAD"'))


@pytest.mark.slow
def test_mlflow_has_one_whole_run_for_each_experiment(experiment, runs):
    client, (deeper, baseline) = runs
    assert deeper.info.run_name == "deeper"
    assert baseline.info.run_name.startswith("main-")
    assert [run.data.params["capsule.layers"] for run in (baseline, deeper)] == ["2", "3"]
    wsd = read_json(experiment[0] / "metrics/wsd.json")
    assert deeper.data.metrics["wsd/dece2s/ALL"] == wsd["dece2s"]["ALL"]
    for run in (baseline, deeper):
        assert run.info.status == "FINISHED"
        curve = client.get_metric_history(run.info.run_id, "curve/lm/dev_accuracy")
        assert [point.step for point in curve] == [20, 40, 60]
        assert "plots/wsd.png" in [a.path for a in client.list_artifacts(run.info.run_id, "plots")]


@pytest.fixture
def ui(experiment):
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    command, url = (
        ["mlflow", "ui", "--port", str(port), "--workers", "1"],
        f"http://127.0.0.1:{port}",
    )
    server = subprocess.Popen(command, cwd=experiment[0], start_new_session=True)
    try:
        for _ in range(240):
            try:
                httpx.get(f"{url}/health")
                break
            except httpx.TransportError:
                time.sleep(0.5)
        yield url
    finally:
        os.killpg(server.pid, signal.SIGKILL)
        server.wait()


@pytest.mark.slow
def test_the_mlflow_ui_lists_both_runs(ui, runs, browser):
    from playwright.sync_api import expect

    page = browser.new_page()
    page.goto(f"{ui}/#/experiments/{runs[1][0].info.experiment_id}/runs", timeout=120_000)
    for run in runs[1]:
        expect(page.get_by_text(run.info.run_name).first).to_be_visible(timeout=120_000)
