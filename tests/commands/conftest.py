import json
from dataclasses import dataclass

import pytest

import polysem
from polysem.cli.main import main
from polysem.core.locations import mirror_dir
from polysem.induction import engine
from polysem.senses import sense_space as spaces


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
def shipped_engine():
    return engine.Engine()


@pytest.fixture(scope="session")
def sense_space(shipped_engine):
    needs_mirror()
    space = polysem.SenseSpace()
    space._space = shipped_engine.space
    return space


@pytest.fixture(scope="session")
def inducer(shipped_engine):
    needs_mirror()
    inducer = polysem.Inducer()
    inducer._engine = shipped_engine
    return inducer


@pytest.fixture(scope="session")
def inputs():
    needs_mirror()
    if not (folder := mirror_dir().parent / "inputs").is_dir():
        pytest.skip("needs the inputs folder beside the mirror")
    return folder


@pytest.fixture
def cli(request, capsys, monkeypatch, tmp_path):
    """Runs a command in `tmp_path`, in this process. The shipped model is loaded once for all."""
    loaders = {"Disambiguator": "disambiguator", "Inducer": "inducer"}
    for name, fixture in loaders.items():
        loader = getattr(polysem, name)

        def load(model="default", *rest, real=loader, fixture=fixture, **named):
            if model != "default" or any(rest) or named:
                return real(model, *rest, **named)
            with monkeypatch.context() as patch:
                patch.setattr(polysem, real.__name__, real)
                return request.getfixturevalue(fixture)

        monkeypatch.setattr(polysem, name, load)
    shipped = request.getfixturevalue("shipped_engine")
    monkeypatch.setattr(
        engine, "Engine", lambda model: shipped if model == "default" else type(shipped)(model)
    )

    def space(model, wordnet, real=spaces.Space):
        is_shipped = model == shipped.model and not wordnet
        return shipped.space if is_shipped else real(model, wordnet)

    monkeypatch.setattr(spaces, "Space", space)
    if mirror := mirror_dir():
        monkeypatch.setenv("POLYSEM_MIRROR", str(mirror))
    monkeypatch.chdir(tmp_path)

    def run(*arguments):
        status = main(list(map(str, arguments)))
        return Done(status, *capsys.readouterr())

    return run
