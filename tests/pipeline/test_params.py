from pathlib import Path

import pytest
from support import ROOT

from polysem.core.errors import PolysemError
from polysem.core.params import read_params
from polysem.project.create import create_project
from shipped import check_params as check_shipped
from stages import check_params


@pytest.mark.parametrize("preset", [None, *(path.stem for path in ROOT.glob("presets/*.yaml"))])
def test_presets_are_valid(preset, tmp_path, monkeypatch):
    create_project(tmp_path, preset, shipped=True)
    monkeypatch.chdir(tmp_path)
    check_params.main()
    check_shipped.main()
    assert Path("shipped/data/receipts/params").exists()
    assert Path("data/receipts/params").exists()


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("  iterations: 3", "  iteratoins: 3", r"capsule\.iteratoins is not a known param"),
        (
            "  iterations: 3",
            "  iterations: 0",
            r"capsule\.iterations: .* greater than or equal to 1",
        ),
        ("  iterations: 3", "  iterations: true", r"capsule\.iterations: .* integer"),
        ("  heads: 4", "  heads: 3", "transformer: .* multiple of heads"),
        ("\ncapsule:", "\ncapsules:", "capsules is not a known section"),
        ("corpus: classics", "corpus: clasics", r"download\.corpus: .*'clasics'"),
        ("decoder: [1]", "decoder: [2]", r"cluster\.methods\.decoder\.decoder"),
        ("decoder: [1]", "head: [1]", "head is not a known weight or part"),
    ],
)
def test_a_bad_param_is_named(old, new, message, tmp_path, monkeypatch):
    (tmp_path / "params.yaml").write_text(Path("params.yaml").read_text().replace(old, new))
    (tmp_path / "polysem").symlink_to(ROOT / "polysem")
    monkeypatch.chdir(tmp_path)
    with pytest.raises(PolysemError, match=message):
        check_params.main()


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("other: xlmr,", "other: bert,", r"sizes\.default\.other needs an encoder with the key"),
        ("english: bert,", "english: xlmr,", r"sizes\.default\.english needs an English encoder"),
        ("teacher: bert", "teacher: bart", "encoders has no bart"),
        ("      epochs: 4", "      neighbours: true", r"xlmr\.head\.neighbours is not a known"),
        ("    head: {head: [1], adaptive: true}", "", "methods needs head"),
    ],
)
def test_a_bad_shipped_param_is_named(old, new, message, tmp_path, monkeypatch):
    (tmp_path / "shipped").mkdir()
    text = Path("shipped/params.yaml").read_text()
    (tmp_path / "shipped/params.yaml").write_text(text.replace(old, new))
    monkeypatch.chdir(tmp_path)
    with pytest.raises(PolysemError, match=message):
        check_shipped.main()


def test_a_study_s_transformer_names_only_what_it_changes_of_the_recipe():
    recipe, studies = read_params()["lm"], read_params(Path("studies/params.yaml"))["transformers"]
    assert not [key for s in studies.values() for key, x in s["lm"].items() if recipe[key] == x]


def test_a_project_gets_the_pipelines_that_it_lacks_and_nothing_changes(tmp_path):
    create_project(tmp_path, "sample")
    assert not (tmp_path / "shipped").exists()
    edited = (tmp_path / "params.yaml").read_text() + "# edited"
    (tmp_path / "params.yaml").write_text(edited)
    create_project(tmp_path, studies=True)
    assert (tmp_path / "params.yaml").read_text() == edited
    assert read_params(tmp_path / "shipped/params.yaml")["space"]["width"] == 32
    assert (tmp_path / "studies/dvc.yaml").exists()
    assert not [*tmp_path.glob("*/metrics"), *tmp_path.glob("*/data"), *tmp_path.glob("*/dvc.lock")]
    with pytest.raises(PolysemError, match="is not an empty folder"):
        create_project(tmp_path, studies=True)
