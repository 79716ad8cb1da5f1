"""Projects, inventories and models that a released main stored still open, and give its answers."""

import json
from pathlib import Path

import pandas as pd
import pytest
from support import ROOT, shell

import polysem
from polysem.papers.dece2s.stored import load_head
from polysem.senses import models

RELEASES = ["aa031b7"]


@pytest.fixture(params=RELEASES)
def released(request, tmp_path, monkeypatch, inputs):
    command = ["git", "archive", "-o", tmp_path / "old.tar", request.param, "polysem/pretrained"]
    if shell(ROOT, *command, check=False).returncode:
        pytest.skip("needs the repository's history")
    shell(tmp_path, "tar", "xf", "old.tar")
    monkeypatch.setattr(models, "SHIPPED", tmp_path / "polysem/pretrained")


def test_a_released_model_answers(released):
    old, river = polysem.Disambiguator(), "We moored the canoe on the muddy bank of the stream."
    assert old.disambiguate(river, "bank")[0].sense_key == "bank%1:17:01::"
    assert not old.compare("She paid her wages into the bank.", river, "bank").same
    contexts = ["Из крана течёт вода.", "Башенный кран поднял плиту."]
    clusters = polysem.Inducer().induce("кран", contexts)
    assert [(c.sense, c.span) for c in clusters] == [(1, (3, 8)), (2, (9, 13))]


@pytest.fixture
def stored(inputs, tmp_path):
    """What the release stored. Its project is unpacked into `tmp_path`."""
    folder = inputs.parent / "released/d02cf2d"
    shell(tmp_path, "tar", "xf", folder / "project.tar.xz")
    return folder


def test_a_released_project_gives_its_spans_and_senses(cli, stored):
    rows = cli("disambiguate", stored / "sentences.txt", "--json", "--model", "project").rows
    recorded = list(map(json.loads, (stored / "sentences.jsonl").read_text().splitlines()))
    assert len(rows) == len(recorded) > 20
    for row, old in zip(rows, recorded, strict=True):
        # A word that had no sense may have a better reason for it.
        same = old.keys() - {"score", "alternatives", *["status", "reason"] * (not old["synset"])}
        assert {key: row[key] for key in same} == {key: old[key] for key in same}
        assert row["score"] == pytest.approx(old["score"], abs=0.01)


def test_a_released_project_gives_its_clusters(cli, stored, inputs):
    cli("induce", inputs / "contexts.tsv", "--clusters", 2, "--model", "project", "-o", "out.tsv")
    new, old = (pd.read_csv(f, sep="\t") for f in ("out.tsv", stored / "contexts.out.tsv"))
    assert new[old.columns].equals(old)


def test_a_released_project_s_other_parts_open(cli, stored):
    pair = "He keeps his savings in a bank.", "Willows line the bank.", "--word", "bank", "--json"
    for model in ("project", "project/models/fast"):
        [verdict] = cli("compare", *pair, "--model", model).rows
        assert (verdict["model"], 0 < verdict["probability"] < 1) == (
            model.replace("models/", ""),
            True,
        )
    kinds = {path.name: load_head(path).kind for path in Path("project/models/wsd").iterdir()}
    assert (kinds["dece2s"], kinds["bert_wordmatch"]) == ("dece2s", "word_matcher")


def test_a_released_inventory_gives_its_label(cli, stored):
    Path("story.txt").write_text("Она закрыла кран, и вода перестала течь.")
    cli("induce", "story.txt", "--inventory", stored / "inventory.json", "-o", "out.csv")
    assert list(pd.read_csv("out.csv")["predict_sense_id"]) == ["tap"]
    cli(
        "induce",
        "story.txt",
        "--inventory",
        stored / "inventory.json",
        "--model",
        "project",
        "-o",
        "old.csv",
    )
    assert 0 < pd.read_csv("old.csv")["fit"][0] < 1
