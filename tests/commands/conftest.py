import json
from dataclasses import dataclass

import pytest

import polysem
from polysem.cli.main import main
from polysem.core.locations import mirror_dir
from polysem.model import sense_space as spaces


@dataclass
class Done:
    status: int
    out: str
    err: str

    @property
    def rows(self):
        return [json.loads(line) for line in self.out.splitlines()]


def needs_mirror():
    if not mirror_dir():
        pytest.skip("needs WordNet and Navec: set POLYSEM_MIRROR")


@pytest.fixture(scope="session")
def disambiguator(sense_space):
    return polysem.Disambiguator(sense_space)


@pytest.fixture(scope="session")
def sense_space(default_space):
    needs_mirror()
    return default_space


@pytest.fixture(scope="session")
def inducer(sense_space):
    return polysem.Inducer(sense_space)


@pytest.fixture(scope="session")
def inputs():
    needs_mirror()
    if not (folder := mirror_dir().parent / "inputs").is_dir():
        pytest.skip("needs the inputs folder beside the mirror")
    return folder


@pytest.fixture
def cli(sense_space, capsys, monkeypatch, tmp_path):
    """Runs a command in `tmp_path`, in this process. The shipped model is loaded once for all."""
    shared = spaces.model_of(sense_space)

    def load(model, wordnet=None, real=spaces.load_model):
        return shared if model == "default" and not wordnet else real(model, wordnet)

    monkeypatch.setattr(spaces, "load_model", load)
    monkeypatch.setenv("POLYSEM_MIRROR", str(mirror_dir()))
    monkeypatch.chdir(tmp_path)

    def run(*arguments):
        status = main(list(map(str, arguments)))
        return Done(status, *capsys.readouterr())

    return run
