"""After a root run, `--model PROJECT` answers with that project's DecE2S and CENTERWORD models."""

import json
import shutil
from pathlib import Path

import numpy as np
import pytest

import polysem
from polysem.core.files import read_json
from polysem.core.vectors import unit
from polysem.datasets.uses import read_uses
from polysem.encoder.states import States
from polysem.papers.dece2s.stored import load_matcher
from polysem.papers.dece2s.word_in_context import sense_vectors

RIVER = "We moored the canoe on the muddy bank."


def test_disambiguate_gives_dece2s_s_predictions(cli, project):
    done = cli("disambiguate", project / "data/raw/wsd_eval/ALL/ALL.data.xml", "--model", project)
    assert done.out == (project / "data/predictions/wsd/dece2s.ALL.key").read_text()


def test_a_raw_sentence_needs_no_tags(cli, project):
    [row] = cli("disambiguate", RIVER, "--word", "bank", "--model", project, "--json").rows
    assert (row["model"], row["status"], row["pos"]) == (project.name, "ok", "n")


@pytest.mark.filterwarnings("ignore::polysem.PolysemWarning")
def test_vectors_and_comparisons_are_dece2s_s(project):
    states, uses = project / "data/states/wic", read_uses(project / "data/english/wic.parquet")[:2]
    stored = unit(sense_vectors(load_matcher(project / "models/wsd/dece2s"), States.load(states)))
    space = polysem.SenseSpace(project)
    assert space.embed(uses, "en").vectors == pytest.approx(stored[:2], abs=3e-3)
    slope, intercept = read_json(project / "models/same_sense.json")
    [verdict] = space.compare_uses([uses], "en")
    chance = 1 / (1 + np.exp(-slope * stored[0] @ stored[1] - intercept))
    assert verdict.probability == pytest.approx(chance, abs=0.02)


@pytest.mark.parametrize("method", [[], ["--method", "combined"], ["--method", "decoder"]])
def test_induce_has_the_paper_s_methods(cli, project, method):
    source = project / "data/raw/russe/wiki-wiki/train.csv"
    done = cli("induce", source, "--model", project, "--clusters", 2, *method, "-o", "out.jsonl")
    rows = map(json.loads, Path("out.jsonl").read_text().splitlines())
    assert (done.status, {str(row["predict_sense_id"]) for row in rows}) == (0, {"1", "2"})


@pytest.mark.parametrize(
    "arguments",
    [
        ["disambiguate", RIVER, "--dictionary", "d.csv"],
        ["disambiguate", "Она закрыла кран, и вода перестала течь."],
        ["compare", "Замок на горе.", "Ключ от замка.", "--word", "замок"],
        ["embed", "--dictionary", "d.csv", "-o", "d.npy"],
        ["induce", "de.csv", "--language", "de"],
        ["induce", "de.csv", "--method", "formless"],
    ],
)
def test_any_other_job_names_the_pipeline_to_run(cli, project, arguments):
    Path("d.csv").write_text("word,sense,definition\nbank,1,a lender\nbank,2,a shore\n")
    Path("de.csv").write_text("word,context\nBank,Die Bank ist zu.\nBank,Er sitzt auf der Bank.\n")
    done = cli(*arguments, "--model", project)
    assert "`polysem init . --shipped` and `dvc repro shipped/dvc.yaml`" in done.err


def test_export_names_the_pipeline_to_run(cli, project):
    assert "dvc repro shipped/dvc.yaml" in cli("export", project).err


def test_the_papers_model_stays_beside_the_shipped_one(cli, project, shipped_project):
    def scores(model):
        rows = cli("disambiguate", RIVER, "--word", "bank", "--model", model, "--json").rows
        return [row["score"] for row in rows]

    assert scores(shipped_project / "models/papers") == scores(project) != scores(shipped_project)


@pytest.mark.parametrize(
    ("text", "cause"),
    [('{"format": 4}', "upgrade polysem"), ('{"format": 3}', "is damaged"), ("{", "is damaged")],
)
def test_a_manifest_that_cannot_be_read_is_named(cli, text, cause):
    Path("model").mkdir()
    Path("model/manifest.json").write_text(text)
    assert cause in cli("disambiguate", RIVER, "--model", "model").err


def test_a_project_that_has_not_run_says_so(cli, request):
    Path("new").mkdir()
    shutil.copy(request.config.rootpath / "params.yaml", "new")
    assert "run `dvc repro`" in cli("disambiguate", RIVER, "--model", "new").err
    done = cli("disambiguate", RIVER, "--model", "new/models/fast")
    assert "run `dvc repro shipped/dvc.yaml`" in done.err
