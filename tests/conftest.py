import importlib
import os
import shutil
import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from auditing import PRELOADED, audited, by_stage
from hypothesis import settings
from support import ROOT, shell

import polysem
from polysem.core import cache
from polysem.core.locations import mirror_dir
from polysem.download.fetch import fetch_source
from polysem.download.manifest import PUBLIC_SOURCES
from polysem.project.create import create_project

# The sample project runs beside the other tests, and two torch jobs must not share threads.
os.environ.setdefault("OMP_NUM_THREADS", "1")

TINY_ENCODER = "sentence-transformers/all-MiniLM-L6-v2"

settings.register_profile("quick", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("quick")


def pytest_addoption(parser):
    parser.addoption("--slow", action="store_true", help="also run the long tests")


def pytest_collection_modifyitems(config, items):
    items.sort(key=lambda item: [n in item.fixturenames for n in ("shipped_project", "project")])
    if not config.getoption("--slow"):
        for item in items:
            if "slow" in item.keywords:
                item.add_marker(pytest.mark.skip(reason="needs --slow"))


@pytest.fixture(scope="session", autouse=True)
def isolated(tmp_path_factory):
    """Tests use a cache and an MLflow store of their own, and this environment's programs."""
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(ROOT)
        patch.setenv("POLYSEM_CACHE", str(tmp_path_factory.mktemp("cache")))
        for name in ("WN_DATA_DIR", "XDG_DATA_HOME"):  # wn's lexicons, and the workbench's stores
            patch.setenv(name, str(tmp_path_factory.mktemp("data")))
        patch.setenv("PATH", f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}")
        patch.setenv("MLFLOW_DISABLE_TELEMETRY", "true")
        for name in ("MLFLOW_TRACKING_URI", "DVC_ROOT", "DVC_EXP_NAME", "PYTHONPATH"):
            patch.delenv(name, raising=False)
        yield


@pytest.fixture
def unwarned():
    """The cache warns once in a process that it cannot be written. Here it has yet to."""
    importlib.reload(cache)


@pytest.fixture(scope="session")
def real(tmp_path_factory):
    """`real("wordnet")` is the folder of that source, unpacked from the mirror."""
    root = tmp_path_factory.mktemp("real")

    def unpack(source):
        if not mirror_dir():
            pytest.skip("needs the real data: set POLYSEM_MIRROR")
        if not (root / source).exists():
            fetch_source(PUBLIC_SOURCES, source, root / source)
        return root / source

    return unpack


@pytest.fixture(scope="session", autouse=True)
def sample_runs(request, isolated, tmp_path_factory):
    """Starts the sample's pipelines at once, if any test needs them. Those tests come last."""
    needed = {name for item in request.session.items for name in item.fixturenames}
    root, shipped, logs = map(tmp_path_factory.mktemp, ("project", "shipped", "logs"))
    jobs, runs = [], {"logs": logs}

    def repro(folder, pipeline, name):
        with (log := logs / f"{name}.log").open("w") as out:
            options = {"stdout": out, "stderr": out, "env": audited(logs / f"{name}.reads")}
            command = [*PRELOADED, "dvc", "repro", pipeline]
            jobs.append(subprocess.Popen(command, cwd=folder, start_new_session=True, **options))
        assert jobs[-1].wait() == 0, log.read_text()[-1500:]
        shell(folder, "git", "add", "--all")
        shell(folder, "git", "commit", "--message=Baseline")
        return folder

    def add_shipped():
        shutil.copytree(runs["root"].result(), shipped, dirs_exist_ok=True)
        create_project(shipped, "sample", shipped=True)
        return repro(shipped, "shipped/dvc.yaml", "shipped")

    pool = ThreadPoolExecutor(1)
    if needed & {"project", "shipped_project"}:
        create_project(root, "sample")
        runs["root"] = pool.submit(repro, root, "dvc.yaml", "root")
    if "shipped_project" in needed:
        runs["shipped"] = pool.submit(add_shipped)
    yield runs
    pool.shutdown(wait=False, cancel_futures=True)
    for job in jobs:
        if job.poll() is None:
            os.killpg(job.pid, signal.SIGKILL)


@pytest.fixture(scope="session")
def project(sample_runs):
    """The sample project after `dvc repro`, committed. A test that changes it works on a copy."""
    return sample_runs["root"].result()


@pytest.fixture(scope="session")
def shipped_project(sample_runs):
    """A copy of it after `dvc repro shipped/dvc.yaml`."""
    return sample_runs["shipped"].result()


@pytest.fixture(scope="session")
def reads(project, sample_runs):
    """The files that each of the sample's stages opened through Python, declared or not."""
    return by_stage(sample_runs["logs"] / "root.reads")


@pytest.fixture(scope="session")
def shipped_reads(shipped_project, sample_runs):
    return by_stage(sample_runs["logs"] / "shipped.reads")


@pytest.fixture(scope="session")
def default_space():
    return polysem.SenseSpace()


@pytest.fixture(scope="session")
def encoder():
    from polysem.encoder.hardware import HardwareParams
    from polysem.encoder.model import Encoder, EncoderParams

    params = EncoderParams(
        name=TINY_ENCODER, max_tokens=32, token_layers=[-2, -1], target_layers=[-3, -1]
    )
    return Encoder(params, HardwareParams(device="cpu", matmul="fast"))


@pytest.fixture(scope="module")
def browser():
    if not shutil.which("chromium"):
        pytest.skip("needs chromium on PATH")
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=shutil.which("chromium"))
