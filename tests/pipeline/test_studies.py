"""The studies and the paper's own setting, end to end on the sample."""

import shutil

import pandas as pd
import pytest
from auditing import audited, by_stage, unlisted
from support import shell, stages_run

import polysem
from polysem.core.files import read_json
from polysem.datasets.bootstrap import by_sentence, interval
from polysem.datasets.keys import read_keys
from polysem.datasets.scoring import f1
from polysem.heads.network import HeadSize
from polysem.papers.dece2s.ablations import ablated, parameters
from polysem.papers.dece2s.model import CapsuleParams
from polysem.project.create import create_project
from studies.params import BootstrapParams
from studies.score_induction import judge


def test_the_bootstrap_draws_whole_groups():
    """Of two groups, a quarter of the draws hold only the first, and a quarter only the second."""
    assert interval([1, 6], [1, 3], 999, 0) == [1.75, 1, 2]


def test_the_interval_holds_95_percent():
    """The mean of 400 groups of deviation 1 has a standard error of 0.05."""
    found = interval([1, -1] * 200, [1] * 400, 4000, 0)
    assert found == pytest.approx([0, -0.098, 0.098], abs=0.008)


def test_the_interval_takes_in_the_seeds():
    """Two sides of variance 1 over three seeds: sqrt(2 / 3) times 2.776, which is t for 4."""
    found = interval([0, 0], [1, 1], 100_000, 0, [[1, 2, 3], [3, 1, 2]])
    assert found == pytest.approx([0, -2.267, 2.267], abs=0.05)


def test_a_sentence_s_words_are_drawn_together():
    assert by_sentence({"d.s1.t0": 100, "d.s0.t0": -100, "d.s1.t1": 100}) == ([-100, 200], [1, 2])


def test_a_claim_holds_only_if_its_interval_excludes_zero():
    def verdict(aris):
        rows = [("s", "a", word, ari, 10) for word, ari in enumerate(aris)]
        rows += [("s", "b", word, 0.5, 10) for word in range(len(aris))]
        table = pd.DataFrame(rows, columns=["study", "method", "word", "ari", "size"])
        return judge(table, ["s/a", "s/b"], BootstrapParams(resamples=999, seed=0))["verdict"]

    found = list(map(verdict, [[0.6, 0.7], [0.4, 0.3], [0.9, 0.4], [0.1, 0.6]]))
    assert found == ["holds", "fails", "unclear", "unclear"]


def test_the_head_without_capsules_has_the_same_size():
    size = HeadSize(hidden=512, width=256, dropout=0)
    capsule = CapsuleParams(count=10, width=50, layers=2, iterations=3, window=8)
    heads = [ablated(p, 768, size, capsule, None) for p in ("capsules", "same_size", "none")]
    assert parameters(heads[1]) == pytest.approx(parameters(heads[0]), rel=1e-3)
    assert [head.kind for head in heads] == ["dece2s", "word_matcher", "word_matcher"]
    assert parameters(heads[2]) < 0.7 * parameters(heads[0])


def changed(project, tmp_path, preset, studies):
    """A copy of the finished project, with another one's params."""
    create_project(tmp_path / "new", preset, studies)
    folder = shutil.copytree(project, tmp_path / "project")
    shutil.copy(tmp_path / "new/params.yaml", folder)
    if studies:
        shutil.copytree(tmp_path / "new/studies", folder / "studies")
    return folder


@pytest.mark.slow
def test_the_studies(shipped_project, tmp_path, browser):
    import mlflow

    folder = changed(shipped_project, tmp_path, "sample", True)
    shell(folder, "dvc", "repro", "studies/dvc.yaml", env=audited(tmp_path / "reads"))
    reads = by_stage(tmp_path / "reads")
    assert "models/default/manifest.json" in reads["rank_changes@default"]
    assert not unlisted(folder / "studies/dvc.lock", reads)
    variants = read_json(folder / "studies/metrics/ablations.json")["variants"]
    gold = read_keys(folder / "data/raw/wsd_eval/ALL/ALL.gold.key.txt")
    answers = folder / "data/studies/ablations"
    on_all = {path.stem[:-4]: f1(gold, read_keys(path)) for path in answers.glob("*.ALL.key")}
    single = {name: figures["ALL"] for name, figures in variants.items() if figures["seeds"] == 1}
    assert len(single) == 11
    for name, figures in single.items():
        difference = on_all[f"{name}.0"] - on_all["dece2s.0"]
        assert figures["f1"] == pytest.approx(on_all[f"{name}.0"], abs=0.051)
        assert figures["low"] <= figures["difference"] == pytest.approx(difference, abs=0.051)
    curves = [path.read_text() for path in answers.glob("curves/*.json")]
    assert len(set(curves)) == len(on_all) == 17, "each variant and seed trains another network"
    assert variants["layers_1"]["parameters"] < variants["layers_3"]["parameters"]
    full = read_json(folder / "studies/metrics/full_ablations.json")["variants"]
    assert "low_with_seeds" not in full["same_size"]["ALL"], "it has one seed"
    figures = full["bert_wordmatch"]["ALL"]
    assert figures["low_with_seeds"] <= figures["difference"] <= figures["high_with_seeds"]

    first, more = (pd.read_parquet(folder / f"data/{d}contexts.parquet") for d in ("", "studies/"))
    assert more[: len(first)].equals(first) and more["context"].is_unique
    assert more["dev"].sum() == first["dev"].sum()
    claims = read_json(folder / "studies/metrics/claims.json")
    assert all("low" in figures for sets in claims.values() for figures in sets.values())

    tuned = read_json(folder / "studies/metrics/wic.json")
    gain = tuned["dece2s_joint"]["test"] - tuned["bert_joint"]["test"]
    assert tuned["dece2s_joint"]["test_gain"] == pytest.approx(gain, abs=0.11)
    assert not stages_run(shell(folder, "dvc", "repro", "--dry", "score_wic"))
    for system, figures in read_json(folder / "studies/metrics/wsd.json").items():
        keys = read_keys(folder / f"studies/predictions/wsd/{system}.key")
        assert figures["f1"] == round(f1({name: gold[name] for name in keys}, keys), 1)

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
        base = polysem.Inducer(folder)
    pair = "Замок на горе.", "Ключ от замка.", "замок"
    assert large.compare(*pair).probability != base.compare(*pair).probability
    english = read_json(folder / "models/large/manifest.json")["languages"]["en"]
    assert english["heads"] == ["heads/bert", "heads/xlmr_large"]
    assert set(read_json(folder / "studies/metrics/mcl_wic.json")) == {"default", "fast", "large"}
    assert read_json(folder / "studies/metrics/large.json")["ALL"] > 50
    tables = [read_json(folder / f"studies/metrics/{n}.json") for n in ("dictionaries", "change")]
    assert [list(table)[-2:] for table in tables] == [["default", "large"]] * 2
    assert tables[0]["first sense"]["AXOLOTL ARI"] == 0, "one cluster"
    scores = read_json(folder / "studies/metrics/wsi.json")
    assert "shipped" in scores["large"]["bts-rnc"]

    shutil.rmtree(folder / "data/studies/wsi/large")
    done = shell(folder, "dvc", "repro", "--single-item", "studies/dvc.yaml:score_induction")
    assert "earlier figures stay: large, large_beats_base" in done.stderr
    assert read_json(folder / "studies/metrics/wsi.json") == scores, "a study that is left out"
    assert read_json(folder / "studies/metrics/claims.json") == claims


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
    moved = tuned[f"encoder.{name}"].float() - encoder.source.model().state_dict()[name]
    assert moved.abs().median() > 1e-4, "more than rounding and weight decay"
