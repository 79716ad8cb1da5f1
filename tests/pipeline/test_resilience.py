"""A run can be left overnight, on the sample."""

import os
import random
import shutil
import signal
import socket
import subprocess
from pathlib import Path

import pytest
from support import mlflow_runs, results, shell, stages_run

from polysem.core.files import read_json
from polysem.project.create import create_project

KILLED = ["download@semcor", "train_lm", "encode@semcor", "train_dece2s", "cluster", "track"]


@pytest.fixture
def copy(project, tmp_path):
    return shutil.copytree(project, tmp_path / "project")


@pytest.mark.slow
def test_a_push_and_a_pull_leave_nothing_to_rerun(copy, tmp_path):
    shell(copy, "dvc", "remote", "add", "--default", "store", tmp_path / "remote")
    shell(copy, "git", "commit", "--all", "--message=Add a remote")
    shell(copy, "dvc", "push")
    shell(tmp_path, "git", "clone", copy, "clone")
    shell(tmp_path / "clone", "dvc", "pull")
    assert stages_run(shell(tmp_path / "clone", "dvc", "repro")) == set()


@pytest.mark.slow
def test_a_cold_run_that_is_killed_often_gives_the_same_results(project, tmp_path, monkeypatch):
    monkeypatch.setenv("POLYSEM_CACHE", str(tmp_path / "cache"))
    monkeypatch.setenv("PYTHONUNBUFFERED", "1")
    create_project(folder := tmp_path / "project", "sample")
    rng, left = random.Random(0), set(KILLED)
    while True:
        options = {"stdout": subprocess.PIPE, "text": True, "start_new_session": True}
        with subprocess.Popen(["dvc", "repro"], cwd=folder, **options) as job:
            for line in job.stdout:
                if line.startswith("Running stage") and (stage := line.split("'")[1]) in left:
                    left.remove(stage)
                    try:
                        job.wait(rng.uniform(1, 6))
                    except subprocess.TimeoutExpired:
                        os.killpg(job.pid, signal.SIGKILL)
                    break
        if job.returncode != -signal.SIGKILL:
            break
        if shell(folder, "dvc", "status", check=False).returncode:  # killed as it wrote the lock
            (folder / "dvc.lock").unlink()
    assert (job.returncode, left) == (0, set())
    assert results(folder) == results(project)


@pytest.mark.slow
def test_a_lost_lock_costs_no_encoding_and_no_training(copy, project):
    """DVC's run cache leaves out a stage with an output in git. That one finds its checkpoint."""
    checkpoints = Path(os.environ["POLYSEM_CACHE"], "checkpoints")
    before, trainings = set(checkpoints.iterdir()), {"train_lm", "train_dece2s"}
    (copy / "dvc.lock").unlink()
    assert stages_run(shell(copy, "dvc", "repro", *trainings)) - {"check_params"} == trainings
    assert set(checkpoints.iterdir()) == before
    assert results(copy) == results(project)


@pytest.mark.slow
def test_queued_experiments_share_the_states_and_the_store(copy):
    states = Path(os.environ["POLYSEM_CACHE"], "states")
    shards = set(states.iterdir())
    for name, layers in {"one": 1, "three": 3}.items():
        shell(copy, "dvc", "exp", "run", "--queue", "-n", name, "-S", f"capsule.layers={layers}")
    shell(copy, "dvc", "exp", "run", "--run-all", "--jobs", "2")
    assert set(states.iterdir()) == shards
    runs = {run.info.run_name: run for run in mlflow_runs(copy)[1]}
    assert [runs[name].data.params["capsule.layers"] for name in ("one", "three")] == ["1", "3"]
    assert {run.info.status for run in runs.values()} == {"FINISHED"}

    shell(copy, "dvc", "exp", "run", "--force", "-s", "train_dece2s", "-S", "capsule.layers=3")
    loss = read_json(copy / "metrics/training/dece2s.json")["dev_loss"]
    losses = [runs[name].data.metrics["training/dece2s/dev_loss"] for name in ("one", "three")]
    assert losses[0] != losses[1] == loss


@pytest.mark.slow
def test_a_failed_temporary_experiment_leaves_a_failed_run(copy):
    change = "-S", "word_vectors.format=navec"
    shell(copy, "dvc", "exp", "run", "--temp", "-n", "broken", *change, "word_vectors", check=False)
    run = mlflow_runs(copy)[1][0]
    assert (run.info.run_name, run.info.status) == ("broken", "FAILED")
    assert run.data.tags["error"].startswith("stages.word_vectors: ")


@pytest.mark.slow
def test_an_unreachable_tracking_server_loses_no_training(copy, project, tmp_path, monkeypatch):
    monkeypatch.setenv("POLYSEM_CACHE", str(tmp_path / "cache"))
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        monkeypatch.setenv("MLFLOW_TRACKING_URI", f"http://127.0.0.1:{closed.getsockname()[1]}")
        done = shell(copy, "dvc", "repro", "-s", "--force", "train_lm", "track", check=False)
    assert "all results are saved" in done.stderr
    assert results(copy) == results(project)
