"""The command as a process of its own."""

import json
import os
import pty
import shutil
import socket
import subprocess
import sys
import tomllib
import venv
from pathlib import Path

import numpy as np
import pytest
from support import ROOT, client_of, served, shell

from polysem.core.locations import mirror_dir
from polysem.download.wordnet import DEBIAN

RIVER = "We moored the canoe on the muddy bank of the stream."


def test_help_imports_nothing_heavy():
    code = "import sys, polysem.cli.main as m; m.main(['--help']); print(*sys.modules)"
    words = set(shell(ROOT, sys.executable, "-c", code).stdout.split())
    assert "disambiguate" in words
    assert not words & {"torch", "numpy", "pandas", "pydantic", "transformers"}


def test_the_version(cli):
    declared = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["version"]
    assert cli("--version").out == f"polysem {declared}\n"


def test_the_light_requirements_are_all_but_the_pipeline_s():
    full = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["dependencies"]
    lines = (ROOT / "requirements-light.txt").read_text().splitlines()
    light = [line for line in lines if not line.startswith("#")]
    assert light == [line for line in full if not line.startswith(("dvc", "mlflow", "matplotlib"))]


def test_init_says_how_to_get_dvc(cli, monkeypatch):
    monkeypatch.setitem(sys.modules, "dvc", None)
    done = cli("init", "new")
    assert (done.status, Path("new").exists()) == (1, False)
    assert "needs dvc" in done.err and "pip install ." in done.err


def test_run_warns_of_cuda_before_it_installs(tmp_path):
    """A stand-in for Python passes the check of its version, and then fails to install."""
    if sys.platform != "linux" or shutil.which("nvidia-smi"):
        pytest.skip("needs Linux without a GPU")
    for name in ("run", "requirements.txt", "pyproject.toml"):
        shutil.copy(ROOT / name, tmp_path)
    (tmp_path / "python").write_text('#!/bin/sh\n[ "$1" = -c ]\n')
    (tmp_path / "python").chmod(0o755)
    done = shell(tmp_path, "./run", "true", check=False, env=os.environ | {"PYTHON": "./python"})
    assert (done.returncode, "CUDA" in done.stderr, "CPU build" in done.stderr) == (1, True, True)


def test_standard_input_to_a_terminal_gives_a_table(disambiguator):
    screen, terminal = pty.openpty()
    command = ["polysem", "disambiguate", "-", "--word", "bank"]
    subprocess.run(command, input=RIVER.encode(), stdout=terminal, check=True)
    shown = os.read(screen, 10_000).decode()
    assert all(text in shown for text in ("meaning", "───", "bank%1:17:01::"))


@pytest.mark.slow
def test_offline_the_message_says_what_is_missing_and_where_it_goes(tmp_path):
    with socket.socket() as closed:  # a proxy that refuses every connection
        closed.bind(("127.0.0.1", 0))
        offline = {"POLYSEM_CACHE": str(tmp_path), "POLYSEM_MIRROR": str(tmp_path / "none")}
        offline |= {"https_proxy": f"http://127.0.0.1:{closed.getsockname()[1]}", "no_proxy": ""}
        offline |= {"HF_HOME": str(tmp_path), "HF_HUB_CACHE": str(tmp_path), "HF_HUB_OFFLINE": "1"}
        command = ["polysem", "disambiguate", RIVER]
        cases = [([], "wordnet")] * (not DEBIAN.exists())  # which would serve instead
        for options, missing in [*cases, (["--wordnet", "data/sample/wordnet"], "bert-base")]:
            done = shell(ROOT, *command, *options, check=False, env=os.environ | offline)
            [line] = [text for text in done.stderr.splitlines() if not text.startswith("warning:")]
            assert (done.returncode, missing in line, str(tmp_path) in line) == (1, True, True)


def every_command(programs, env, folder, inputs):
    """All but `init` and `export`, which need a project."""
    folder.mkdir()

    def run(*arguments):
        return shell(folder, programs / "polysem", *arguments, env=env).stdout

    assert "wordnet" in run("download", "--model", "fast", "--language", "en")
    answer = json.loads(run("disambiguate", RIVER, "--word", "bank", "--json"))
    assert answer["sense_key"] == "bank%1:17:01::"
    assert run("compare", RIVER, RIVER, "--word", "bank").startswith("same")
    assert "predict_sense_id" in run("induce", inputs / "contexts.tsv")
    run("induce", inputs / "contexts.tsv", "-o", "out.xlsx", "--report", "page.html")
    run("inventory", "out.xlsx", "-o", "senses.json")
    assert json.loads((folder / "senses.json").read_text())["words"]

    rows = [f"mouse;{1900 + n % 2 * 100};The mouse moved {n} times." for n in range(8)]
    (folder / "uses.csv").write_text("\n".join(["word;year;context", *rows]))
    fast = "uses.csv", "--model", "fast"
    run("embed", *fast, "-o", "uses.npy")
    assert np.load(folder / "uses.npy").shape == (8, 256)
    ranked = run("change", *fast, "--by", "year", "--json", "--report", "change.html")
    assert json.loads(ranked)["between"] == ["1900", "2000"]
    (folder / "labels.txt").write_text("T\nF\n")
    assert "100" in run("score", "wic", "labels.txt", "labels.txt")
    assert "contexts" in run("cache")

    serve = programs / "polysem", "serve", *fast, "--store", "store"
    with (
        served(*serve, cwd=folder, env=env) as address,
        client_of(address) as web,
    ):
        assert "<script" in web.get("/").text
        asked = {"text": RIVER, "word": "bank"}
        [result] = web.post("/v1/disambiguate", json=asked, timeout=120).json()["results"]
        assert result["lemma"] == "bank"


@pytest.mark.slow
def test_a_new_environment_outside_the_checkout(tmp_path, inputs):
    """Install lightly from git, then in full, then from a wheel. One repro serves for both."""
    venv.create(tmp_path / "env", with_pip=True)
    programs, source = tmp_path / "env/bin", f"git+{ROOT.as_uri()}"
    env = os.environ | {"PATH": f"{programs}:{os.defpath}", "POLYSEM_MIRROR": str(mirror_dir())}

    def run(*command, folder=tmp_path):
        return shell(folder, programs / command[0], *command[1:], env=env).stdout

    install = "pip", "install", "--quiet", "--no-compile"
    run(*install, "torch==2.13.0", "-r", ROOT / "requirements-light.txt")
    run(*install, "--no-deps", source)
    every_command(programs, env, tmp_path / "git-work", inputs)
    refused = shell(tmp_path, programs / "polysem", "init", "light", env=env, check=False)
    assert "needs dvc and mlflow" in refused.stderr

    run(*install, source)
    run("polysem", "init", "from-git", "--preset", "sample", "--studies")

    run("pip", "wheel", "--quiet", "--no-deps", source)
    run(*install, "--force-reinstall", "--no-deps", *tmp_path.glob("polysem-*.whl"))
    every_command(programs, env, tmp_path / "wheel-work", inputs)
    run("polysem", "init", "from-wheel", "--preset", "sample", "--studies")
    trees = [
        shell(tmp_path / p, "git", "ls-files", "-s").stdout for p in ("from-git", "from-wheel")
    ]
    assert trees[0] == trees[1]
    project = tmp_path / "from-wheel"
    run("dvc", "repro", folder=project)
    assert "dece2s" in json.loads((project / "metrics/wsd.json").read_text())
    refused = shell(project, programs / "polysem", "export", env=env, check=False)
    assert "dvc repro shipped/dvc.yaml" in refused.stderr
