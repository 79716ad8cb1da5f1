"""Two processes on loopback give what one gives."""

import shutil
import sys

import pytest
from support import shell

from polysem.encoder import store
from polysem.files import read_json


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
