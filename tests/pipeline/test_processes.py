"""Two processes on loopback give what one gives."""

import shutil
import socket
import subprocess
import sys

import pytest
from support import shell

from polysem.core.errors import PolysemError
from polysem.core.files import read_json
from polysem.core.processes import launch, machine_rank
from polysem.encoder import store


def run_stage(project, folder, monkeypatch, stage, *changes):
    """Cold, in a copy of the project."""
    shutil.copytree(project, folder)
    monkeypatch.setenv("POLYSEM_CACHE", str(folder / ".cache"))
    source = folder / "polysem/encoder/store.py"
    source.write_text(source.read_text().replace(f"= {store.SHARD_PASSAGES}", "= 8"))
    settings = [part for change in changes for part in ("-S", change)]
    return shell(folder, "dvc", "exp", "run", "--force", "-s", stage, *settings)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("stage", "changes", "output"),
    [
        ("train_lm", ["lm.parts=2"], "models/centerword"),
        ("encode@semcor", [], "data/states/semcor"),
        ("train_dece2s", ["matching.parts=2"], "models/wsd/dece2s"),
    ],
)
def test_a_stage(project, tmp_path, monkeypatch, stage, changes, output):
    found = []
    for count in (1, 2):
        folder = tmp_path / str(count)
        run_stage(project, folder, monkeypatch, stage, f"hardware.processes={count}", *changes)
        found.append({file.name: file.read_bytes() for file in (folder / output).iterdir()})
    assert found[0] == found[1] != {}


@pytest.mark.slow
def test_fine_tuning(project, tmp_path, monkeypatch):
    changes = "joint.systems=[dece2s_joint]", "joint.parts=2", "joint.epochs=1"
    for count in (1, 2):
        stage, many = "train_joint@dece2s_joint", f"hardware.processes={count}"
        run_stage(project, tmp_path / str(count), monkeypatch, stage, many, *changes)
    for name in ("dece2s_joint", "dece2s_joint_wic"):
        one, two = (read_json(tmp_path / f"{count}/metrics/curves/{name}.json") for count in "12")
        assert one == two != []


@pytest.mark.slow
def test_bulk_disambiguation(project, tmp_path):
    texts = ["They sat on the bank.", "The plant makes cars.", "A bank lends money."]
    (tmp_path / "in.txt").write_text("".join(f"{text}{' ' * 16_000}\n\n" for text in texts))
    command = sys.executable, "-m", "polysem", "disambiguate", "in.txt", "--model", project
    shell(tmp_path, *command, "-o", "one.tsv")
    shell(tmp_path, *command, "-o", "two.tsv", "--processes", 2)
    one, two = ((tmp_path / name).read_text() for name in ("one.tsv", "two.tsv"))
    assert (one, one.count("\tbank\tn\t")) == (two, 2)


@pytest.mark.slow
def test_the_machine_that_runs_dvc_writes_the_results(project, tmp_path, monkeypatch):
    """Both "machines" meet on loopback. The other one starts first, in a folder of its own."""
    with socket.create_server(("127.0.0.1", 0)) as probe:
        meeting = f"127.0.0.1:{probe.getsockname()[1]}"
    monkeypatch.setenv("POLYSEM_CACHE", str(tmp_path / "cache"))
    for name in ("first", "other"):
        params = shutil.copytree(project, tmp_path / name) / "params.yaml"
        text = params.read_text().replace("machines: 1", "machines: 2")
        params.write_text(text.replace("rendezvous: null", f"rendezvous: {meeting}"))
        shutil.rmtree(tmp_path / name / "models/centerword")
    command = [sys.executable, "-m", "stages.train_lm"]
    with subprocess.Popen(command, cwd=tmp_path / "other") as other:
        try:
            shell(tmp_path / "first", "dvc", "repro", "--force", "-s", "train_lm", timeout=300)
            assert other.wait(60) == 0
        finally:
            other.terminate()
    weights = "models/centerword/weights.safetensors"
    assert (tmp_path / "first" / weights).read_bytes() == (project / weights).read_bytes()
    assert not (tmp_path / "other" / weights).exists()


def test_each_machine_has_an_explicit_rank(monkeypatch):
    assert machine_rank(2) == 1
    with pytest.raises(PolysemError, match=r"POLYSEM_MACHINE.*1 to 2"):
        machine_rank(3)
    monkeypatch.setenv("POLYSEM_MACHINE", "2")
    assert machine_rank(3) == 2
    monkeypatch.setenv("DVC_STAGE", "train_lm")
    assert machine_rank(3) == 0


def test_several_processes_are_refused_where_torchrun_cannot_work(monkeypatch):
    monkeypatch.setattr("torch.distributed.is_available", lambda: False)
    with pytest.raises(PolysemError, match="leave --processes"):
        launch(["true"], 2)
