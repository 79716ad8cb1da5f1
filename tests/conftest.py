import os
import sys
from pathlib import Path

import pytest
from hypothesis import settings
from support import ROOT, shell

from polysem.download.fetch import fetch_source
from polysem.download.manifest import PUBLIC_SOURCES
from polysem.locations import mirror_dir
from polysem.project import create_project

TINY_ENCODER = "sentence-transformers/all-MiniLM-L6-v2"

settings.register_profile("quick", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("quick")


def pytest_addoption(parser):
    parser.addoption("--slow", action="store_true", help="also run the long tests")


def pytest_collection_modifyitems(config, items):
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
        patch.setenv("PATH", f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}")
        patch.setenv("MLFLOW_DISABLE_TELEMETRY", "true")
        for name in ("MLFLOW_TRACKING_URI", "DVC_ROOT", "DVC_EXP_NAME", "PYTHONPATH"):
            patch.delenv(name, raising=False)
        yield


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


@pytest.fixture(scope="session")
def project(tmp_path_factory):
    """The sample project after `dvc repro`, committed. A test that changes it works on a copy."""
    folder = tmp_path_factory.mktemp("project")
    create_project(folder, "sample")
    shell(folder, "dvc", "repro")
    shell(folder, "git", "add", "--all")
    shell(folder, "git", "commit", "--message=Baseline")
    return folder


@pytest.fixture(scope="session")
def encoder():
    from polysem.encoder.hardware import HardwareParams
    from polysem.encoder.model import Encoder, EncoderParams

    params = EncoderParams(
        name=TINY_ENCODER, max_tokens=32, token_layers=[-2, -1], target_layers=[-3, -1]
    )
    return Encoder(params, HardwareParams(device="cpu", matmul="fast"))
