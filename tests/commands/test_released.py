"""Projects, inventories and models that a released main stored still open, and give its answers."""

import json
import shutil
from pathlib import Path

import numpy as np
import pandas as pd
import pyarrow.parquet as pq
import pytest
from support import ROOT, shell

import polysem
from polysem.model import loading
from polysem.papers.dece2s.stored import load_matcher
from polysem.text.morphologies import morphology

RELEASES = ["d02cf2d", "be3d26e"]
RIVER = "We moored the canoe on the muddy bank of the stream."
PAIR = "He keeps his savings in a bank.", "Willows line the bank.", "--word", "bank", "--json"


def unpacked(inputs, release, folder):
    shell(folder, "tar", "xf", inputs.parent / "released" / release / "project.tar.xz")
    return folder / "project"


def exported(release, folder):
    command = ["git", "archive", "-o", folder / "old.tar", release, "polysem/pretrained"]
    if shell(ROOT, *command, check=False).returncode:
        pytest.skip("needs the repository's history")
    shell(folder, "tar", "xf", "old.tar")
    return folder / "polysem/pretrained"


@pytest.fixture(params=RELEASES)
def stored(request, inputs, tmp_path):
    """What the release stored. Its project is unpacked into `tmp_path`."""
    unpacked(inputs, request.param, tmp_path)
    return inputs.parent / "released" / request.param


@pytest.mark.parametrize("release", [pytest.param("d02cf2d", marks=pytest.mark.slow), "be3d26e"])
def test_an_exported_model_answers(release, tmp_path, monkeypatch, inputs):
    monkeypatch.setattr(loading, "SHIPPED", exported(release, tmp_path))
    space = polysem.SenseSpace()
    for old in (polysem.Disambiguator(space), polysem.Disambiguator("fast")):
        assert old.disambiguate(RIVER, "bank")[0].sense_key == "bank%1:17:01::"
    assert not space.compare("She paid her wages into the bank.", RIVER, "bank").same
    contexts = pd.read_csv(inputs / "contexts.tsv", sep="\t")["context"][:8]
    clusters = polysem.Inducer(space).induce("замок", contexts, clusters=2)
    assert [cluster.sense for cluster in clusters] == [1] * 4 + [2] * 4
    assert clusters[0].span == (10, 15)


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
    same = old.columns.drop("sense_name", errors="ignore")
    assert new[same].equals(old[same])
    # A name is written anew on every run: three words of the cluster's own contexts.
    for _, cluster in new.groupby(["word", "predict_sense_id"]):
        [name] = set(cluster["sense_name"])
        text, russian = " ".join(cluster["context"]), morphology("ru")
        assert [bool(russian.spans(text, word)) for word in name.split(", ")] == [True] * 3, name


def test_a_released_project_s_other_parts_open(cli, stored):
    for model in ("project", "project/models/fast"):
        [verdict] = cli("compare", *PAIR, "--model", model).rows
        assert verdict["model"] == model.replace("models/", "")
        assert 0 < verdict["probability"] < 1
    kinds = [load_matcher(Path("project/models/wsd", n)).kind for n in ("dece2s", "bert_wordmatch")]
    assert kinds == ["dece2s", "word_matcher"]


def test_a_released_inventory_gives_its_label(cli, stored):
    Path("story.txt").write_text("Она закрыла кран, и вода перестала течь.")
    command = "induce", "story.txt", "--inventory", stored.parent / "d02cf2d/inventory.json", "-o"
    cli(*command, "out.csv")
    assert list(pd.read_csv("out.csv")["predict_sense_id"]) == ["tap"]
    cli(*command, "old.csv", "--model", "project")
    assert 0 < pd.read_csv("old.csv")["fit"][0] < 1


def test_released_vectors_can_be_compared_with_their_own_model_s(cli, inputs, tmp_path):
    """Today's space has been trained anew, and its fingerprint says so."""
    folder, model = inputs.parent / "released/be3d26e", exported("be3d26e", tmp_path) / "default"
    cli("embed", folder / "uses.tsv", "-o", "again.parquet", "--model", model)
    cli("embed", folder / "uses.tsv", "-o", "today.parquet")
    again, today, old = map(
        pq.read_table, ["again.parquet", "today.parquet", folder / "vectors.parquet"]
    )
    assert again.schema.metadata == old.schema.metadata != today.schema.metadata
    first, second = (np.array(table["vector"].to_pylist()) for table in (again, old))
    assert (first * second).sum(1) == pytest.approx(1, abs=0.01)


@pytest.mark.parametrize("winner", ["dece2s", "bert_wordmatch"])
def test_the_first_format_s_best_head_may_be_a_word_matcher(cli, inputs, tmp_path, winner):
    heads = unpacked(inputs, "d02cf2d", tmp_path) / "models/wsd"
    shutil.copytree(heads / winner, heads / "best", dirs_exist_ok=True)
    [row] = cli("disambiguate", RIVER, "--word", "bank", "--json", "--model", "project").rows
    assert row["score"] + row["alternatives"][0]["score"] == pytest.approx(1, abs=1e-3)


def test_the_first_format_says_what_it_lacks(cli, inputs, tmp_path):
    unpacked(inputs, "d02cf2d", tmp_path)
    Path("d.csv").write_text("word,sense,definition\nbank,1,a lender\nbank,2,a shore\n")
    done = cli("disambiguate", RIVER, "--dictionary", "d.csv", "--model", "project")
    assert (done.status, "from before the sense space" in done.err) == (1, True)


def test_a_variant_of_the_first_format_may_rest_on_a_base_of_the_second(cli, inputs, tmp_path):
    (tmp_path / "first").mkdir()
    first = unpacked(inputs, "d02cf2d", tmp_path / "first") / "models/fast"
    mixed = unpacked(inputs, "be3d26e", tmp_path) / "models/fast"
    shutil.rmtree(mixed)
    shutil.copytree(first, mixed)
    expected, found = (cli("compare", *PAIR, "--model", model).rows for model in (first, mixed))
    assert found == expected != []


def test_a_released_workbench_store_keeps_its_work_and_grows(inputs, sense_space, tmp_path):
    released = inputs.parent / "released/be3d26e"
    (store := tmp_path / "store").mkdir()
    shutil.copyfile(released / "store/senses.sqlite", store / "senses.sqlite")
    source = Path(shutil.copyfile(released / "uses.tsv", tmp_path / "uses.tsv"))
    workspace = polysem.Workspace(source, store, model=sense_space)
    assert [(w["word"], w["confirmed"]) for w in workspace.words()] == [("замок", 4), ("лук", 1)]
    workspace.open("замок").write(tmp_path / "out.tsv")
    old, new = (
        pd.read_csv(path, sep="\t", dtype=str)
        for path in (released / "workbench.out.tsv", tmp_path / "out.tsv")
    )
    columns = ["word", "context", "predict_sense_id", "set_by"]
    assert (len(new), new[columns][:8].equals(old[columns])) == (14, True)
    assert (new["sense_name"][0], new["set_by"][8]) == ("a fortified residence", "user")
    header, *rows = source.read_text().splitlines()
    added = "замок\tКороль построил на горе замок с высокими башнями."
    source.write_text("\n".join([header, added, *rows]))
    desk = workspace.open("замок")
    assert (desk.labels(), desk.new()) == (["1"] * 5 + ["2"] * 4, [0])
    desk.undo()
    desk.undo()
    assert desk.outline()["held"] == [1, 4]
