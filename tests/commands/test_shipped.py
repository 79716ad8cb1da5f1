"""On the sample, each `shipped` prediction is what the command gives for the test set's file."""

from pathlib import Path

import pytest
from polysem.senses.multilingual import load_states

from polysem.datasets.russe import DATASETS, read_senses
from polysem.datasets.uses import read_uses
from polysem.encoder.store import word_batches
from polysem.senses.target_encoder import TargetEncoder


@pytest.fixture
def raw(project):
    return project / "data/raw"


@pytest.mark.parametrize("dataset", DATASETS)
def test_induce(cli, project, raw, dataset):
    cli("induce", raw / "russe" / dataset / "test-solution.csv", "--model", project, "-o", "o.csv")
    files = Path("o.csv"), project / f"data/predictions/wsi/{dataset}.shipped.test.csv"
    own, published = (read_senses(file, "predict_sense_id") for file in files)
    assert own == published


@pytest.mark.parametrize(("system", "model"), [("shipped", "."), ("fast", "models/fast")])
def test_disambiguate_and_compare(cli, project, raw, system, model):
    for command, source, name in [
        ("disambiguate", "wsd_eval/ALL/ALL.data.xml", f"wsd/{system}.ALL.key"),
        ("compare", "wic/test/test.data.txt", f"wic/{system}.test.txt"),
    ]:
        done = cli(command, raw / source, "--model", project / model)
        assert done.out == (project / "data/predictions" / name).read_text()


def test_the_stored_states_are_the_command_s_to_the_last_bit(project):
    windows = read_uses(project / "data/sense_sets/test.parquet")
    live, stored = (TargetEncoder(project / "models/senses", 14) for _ in range(2))
    stored.remember(windows, load_states(project / "data/sense_states/test", [4, 5]))
    stored._encoder = None
    for uses in word_batches(windows):
        assert stored.senses(uses).tobytes() == live.senses(uses).tobytes()


def test_compare_in_russian(cli, project, raw):
    done = cli("compare", raw / "mcl_wic/dev.ru-ru.data", "--model", project)
    assert done.out == (project / "data/predictions/mcl_wic/shipped.ru.dev.txt").read_text()
