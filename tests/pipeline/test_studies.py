"""The studies and the paper's own setting, end to end on the sample."""

import shutil

import pytest
from support import shell

import polysem
from polysem.files import read_json
from polysem.heads.base import HeadSize
from polysem.heads.capsules import CapsuleParams
from polysem.project import create_project
from studies._bootstrap import interval
from studies._heads import ablated, parameters
from studies._params import BootstrapParams


def test_the_bootstrap_draws_whole_groups():
    """Of two groups, a quarter of the draws hold only the first, and a quarter only the second."""
    assert interval([1, 6], [1, 3], BootstrapParams(resamples=999, seed=0)) == [1.75, 1, 2]


def test_the_head_without_capsules_has_the_same_size():
    size = HeadSize(hidden=512, width=256, dropout=0)
    capsule = CapsuleParams(count=10, width=50, layers=2, iterations=3, window=8)
    sizes = [parameters(ablated(p, 768, size, capsule, None)) for p in ("capsules", "same_size")]
    assert sizes[1] == pytest.approx(sizes[0], rel=1e-3)


def changed(project, tmp_path, preset, studies):
    """A copy of the finished project, with another one's params."""
    create_project(tmp_path / "new", preset, studies)
    folder = shutil.copytree(project, tmp_path / "project")
    shutil.copy(tmp_path / "new/params.yaml", folder)
    if studies:
        shutil.copytree(tmp_path / "new/studies", folder / "studies")
    return folder


@pytest.mark.slow
def test_the_studies(project, tmp_path, browser):
    import mlflow

    folder = changed(project, tmp_path, "sample", True)
    shell(folder, "dvc", "repro", "studies/dvc.yaml")
    variants = read_json(folder / "studies/metrics/ablations.json")["variants"]
    assert variants["dece2s"]["ALL"]["high"] == 0
    assert variants["layers_1"]["parameters"] < variants["layers_3"]["parameters"]

    page = browser.new_page()
    page.goto((folder / "data/studies/report.html").as_uri())
    page.select_option("#word", "plant")
    assert "plant%1:06:01::" in page.inner_text(".word:visible")
    assert page.evaluate("[...document.images].every(image => image.naturalWidth > 100)")

    client = mlflow.MlflowClient(f"sqlite:///{folder / 'mlflow.db'}")
    experiment = client.get_experiment_by_name("polysem").experiment_id
    [run] = client.search_runs([experiment], "attributes.run_name = 'studies'")
    assert "report.html" in [file.path for file in client.list_artifacts(run.info.run_id)]

    with pytest.warns(polysem.PolysemWarning, match="sample"):
        large = polysem.Inducer(folder / "models/large")
    clusters = large.induce("замок", ["Замок на горе.", "Ключ от замка."], clusters=2)
    assert [cluster.sense for cluster in clusters] == [1, 2]


@pytest.mark.slow
def test_the_paper_s_setting_fine_tunes_the_encoder(project, tmp_path, encoder):
    from safetensors.torch import load_file

    folder = changed(project, tmp_path, "paper,large,sample", False)
    shell(folder, "dvc", "repro", "score_wsd", "score_wic")
    scores = read_json(folder / "metrics/wsd.json")
    assert scores["dece2s_joint"]["ALL"] > scores["first_sense"]["ALL"]
    assert "dece2s_joint" in read_json(folder / "metrics/wic.json")
    tuned = load_file(folder / "models/joint/dece2s_joint/weights.safetensors")
    name = "encoder.layer.0.output.dense.weight"
    assert not tuned[f"encoder.{name}"].equal(encoder.model.state_dict()[name].half())
