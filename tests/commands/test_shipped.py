"""On the sample, each `shipped` prediction is what the command gives for the test set's file."""

from pathlib import Path

import pytest

from polysem.datasets.russe import DATASETS, read_senses
from polysem.fitting.space.sets import StoredSets, encoder_data
from polysem.model.head import Head


@pytest.fixture
def project(shipped_project):
    return shipped_project


@pytest.fixture
def raw(project):
    return project / "data/raw"


@pytest.mark.parametrize("dataset", DATASETS)
def test_induce(cli, project, raw, dataset):
    cli("induce", raw / "russe" / dataset / "test-solution.csv", "--model", project, "-o", "o.csv")
    files = Path("o.csv"), project / f"shipped/data/predictions/wsi/{dataset}.shipped.test.csv"
    found, published = (read_senses(file, "predict_sense_id") for file in files)
    assert found == published


@pytest.mark.parametrize(("system", "model"), [("shipped", "."), ("fast", "models/fast")])
def test_disambiguate_and_compare(cli, project, raw, system, model):
    for command, source, name in [
        ("disambiguate", "wsd_eval/ALL/ALL.data.xml", f"wsd/{system}.ALL.key"),
        ("compare", "wic/test/test.data.txt", f"wic/{system}.test.txt"),
    ]:
        done = cli(command, raw / source, "--model", project / model)
        assert done.out == (project / "shipped/data/predictions" / name).read_text()


def test_the_stored_states_are_the_command_s_to_the_last_bit(project, monkeypatch):
    """Whatever else is in the batch, and in int8, which magnifies any change of rounding."""
    monkeypatch.chdir(project)
    live = Head(project / "models/encoders/xlmr/head")
    windows, stored = StoredSets.of(encoder_data("xlmr"), live.projection).load("test")
    assert live.inputs(windows[::-1]).flip(0).equal(stored)
    assert live.inputs(windows[3:4]).equal(stored[3:4])


def test_compare_in_russian(cli, project, raw):
    done = cli("compare", raw / "mcl_wic/dev.ru-ru.data", "--model", project)
    assert done.out == (project / "shipped/data/predictions/mcl_wic/shipped.ru.dev.txt").read_text()
