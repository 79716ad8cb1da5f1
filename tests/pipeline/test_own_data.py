"""The manual's page on your own data, and what is said of bad sets."""

import json
import re
import shutil
from pathlib import Path

import pytest
from auditing import audited, by_stage, unlisted
from ruamel.yaml import YAML
from support import ROOT, mlflow_runs, shell, stages_run

from polysem.core.errors import PolysemError, PolysemWarning
from polysem.core.files import read_json, write_lines
from polysem.core.params import read_params
from stages import check_params
from stages.own import prepare_wsd, score_wsd, score_wsi

PAGE = (ROOT / "docs/own-data.md").read_text(encoding="utf-8")
BLOCKS = re.findall(r"```(\w+)(?: title=(\S+))?\n(.*?)```", PAGE, re.DOTALL)
SETS, CORPUS = (body for language, _, body in BLOCKS if language == "yaml")
RUSSE, XML, KEYS = (title for _, title, _ in BLOCKS if title)


def set_params(folder, lines):
    params = read_params(folder / "params.yaml")
    for section, values in YAML(typ="safe").load(lines).items():
        params[section] |= values
    YAML().dump(params, folder / "params.yaml")


def add_sets(folder):
    for _, title, body in BLOCKS:
        if title:
            write_lines(folder / title, body.splitlines())
    set_params(folder, SETS)


def edit(path, old, new):
    text = path.read_text(encoding="utf-8")
    assert old in text
    path.write_text(text.replace(old, new), encoding="utf-8")


@pytest.fixture
def unbuilt(tmp_path, monkeypatch):
    shutil.copy(ROOT / "params.yaml", tmp_path)
    (tmp_path / "polysem").symlink_to(ROOT / "polysem")
    shutil.copytree(ROOT / "data/sample/wordnet", tmp_path / "data/raw/wordnet")
    add_sets(tmp_path)
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize(
    ("file", "old", "new", "message"),
    [
        ("params.yaml", "homonyms.csv", "lost.csv", r"own\.wsi\.homonyms: .*no such file"),
        ("params.yaml", "homonyms.csv", "$HOME.csv", "a path cannot hold"),
        ("params.yaml", "homonyms:", "my set:", "name has only letters"),
        ("params.yaml", "gold:", "keys:", r"own\.wsd\.notes\.gold is missing"),
        ("params.yaml", "data/raw/corpus", "mine/texts", r"corpus\.path: .* mine/texts"),
        (RUSSE, "\tcontext\n", "\ttext\n", "not a RUSSE file.*context"),
        (RUSSE, "gold_sense_id", "label", "no column gold_sense_id"),
        (RUSSE, "2\tкран", "1\tкран", "2 uses have the id '1'"),
        (RUSSE, "2\tкран", "2\t", "'2' has no word"),
        (XML, "s2.t1", "s1.t1", "2 uses have the id 's1.t1'"),
        (XML, ' lemma="mouse"', "", "line 4: an instance needs id and lemma"),
        (XML, "</corpus>", "", "notes.data.xml"),
    ],
)
def test_a_bad_set_is_refused_first(unbuilt, file, old, new, message):
    edit(Path(file), old, new)
    with pytest.raises(PolysemError, match=message):
        check_params.main()


def test_ari_leaves_out_and_names_what_cannot_be_scored(unbuilt):
    answers = ["context_id\tpredict_sense_id", *(f"{n}\t{n > 3}" for n in range(1, 9))]
    write_lines(Path("data/predictions/own/wsi/homonyms/tfidf.csv"), answers)
    edit(Path(RUSSE), "6\tкран", "7\tкран\t\t\tкран\n8\tлук\t1\t\tлук\n6\tкран")
    with pytest.warns(PolysemWarning) as caught:
        score_wsi.main("homonyms", RUSSE)
    assert [str(warning.message) for warning in caught if warning.category is PolysemWarning] == [
        "homonyms: contexts without a label, left out (1): 7",
        "homonyms: words with one labelled use, left out (1): лук",
    ]
    assert read_json(Path("metrics/own/wsi/homonyms.json")) == {
        "methods": {"tfidf": {"test_ari": 1}},
        "uses": {"scored": 6, "left_out": 2},
    }


def test_f1_leaves_out_a_key_that_wordnet_lacks_and_needs_one_that_it_has(unbuilt):
    prepare_wsd.main("notes", XML)
    answers = ["s1.t1 bank%1:14:00::", "s2.t1 bank%1:14:00::", "s3.t1 mouse%1:05:00::"]
    write_lines(Path("data/predictions/own/wsd/notes/mfs.key"), answers)
    edit(Path(KEYS), "mouse%1:05", "mouse%1:99")
    with pytest.warns(PolysemWarning, match=r"WordNet lacks .* \(1\): mouse%1:99:00::"):
        score_wsd.main("notes", KEYS)
    assert read_json(Path("metrics/own/wsd/notes.json")) == {
        "systems": {"mfs": {"ALL": 50, "noun": 50}},
        "uses": {"scored": 2, "left_out": 1},
    }
    edit(Path(KEYS), ".t1", ".t2")
    with pytest.warns(PolysemWarning), pytest.raises(PolysemError, match="nothing to score"):
        score_wsd.main("notes", KEYS)


def ran(done):
    """The stages of your sets by their short names, without the two that every change runs."""
    return {name.rpartition(":")[2] for name in stages_run(done)} - {"check_params", "track"}


@pytest.mark.slow
def test_the_page(project, tmp_path):
    folder, log = shutil.copytree(project, tmp_path / "project"), tmp_path / "reads"
    add_sets(folder)
    repro = shell(folder, "dvc", "repro", env=audited(log))
    diff = shell(folder, "dvc", "metrics", "diff")
    wsi = {f"{step}_wsi@homonyms" for step in ("prepare", "predict", "score")}
    wsd = {f"{step}@notes" for step in ("prepare_wsd", "encode", "predict_wsd", "score_wsd")}
    assert ran(repro) == wsi | wsd
    assert "not trained to guess (1): кран" in repro.stderr
    assert "metrics/own/wsi/homonyms.json" in diff.stdout and "systems.dece2s.ALL" in diff.stdout
    assert shell(folder, "git", "diff", "--stat", "metrics", "data").stdout == ""
    reads = {stage: paths for stage, paths in by_stage(log).items() if stage in wsi | wsd}
    assert reads and not unlisted(folder / "stages/own/dvc.lock", reads)

    systems = read_json(folder / "metrics/own/wsd/notes.json")["systems"]
    assert systems.keys() == read_json(folder / "metrics/wsd.json").keys()
    assert systems["first_sense"]["ALL"] == round(100 * 2 / 3, 1)
    methods = read_json(folder / "metrics/own/wsi/homonyms.json")["methods"]
    assert methods.keys() == read_json(folder / "metrics/wsi.json")["bts-rnc"].keys()
    logged = mlflow_runs(folder)[1][0].data.metrics
    shown = methods["best"]["test_ari"], systems["dece2s"]["ALL"]
    assert tuple(logged[key] for key in re.findall(r"`(own/\S+)` \|", PAGE)) == shown

    shell(folder, "git", "add", "--all")
    shell(folder, "git", "commit", "--message=Add two sets")
    edit(folder / RUSSE, "3\tкран\ttap", "3\tкран\tcrane")
    edit(folder / KEYS, "bank%1:17:01::", "bank%1:14:00::")
    done = shell(folder, "dvc", "exp", "run")
    assert ran(done) == {"prepare_wsi@homonyms", "score_wsi@homonyms", "score_wsd@notes"}
    changed = json.loads(shell(folder, "dvc", "metrics", "diff", "--json").stdout)
    assert changed["metrics/own/wsd/notes.json"]["systems.first_sense.ALL"]["new"] == 100

    shutil.copytree(folder / "data/raw/corpus", folder / "mine/texts/downloaded")
    write_lines(folder / "mine/texts/new.txt", ["Старый замок стоял над рекой много лет подряд."])
    set_params(folder, CORPUS)
    again = ran(shell(folder, "dvc", "repro"))
    assert {"train_lm", "cluster", "predict_wsi@homonyms"} <= again
    assert not again & {*wsd, "train_dece2s", "train_wordmatch"}
