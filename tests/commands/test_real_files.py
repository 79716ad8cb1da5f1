"""The shared files that are easy to misread, with their right results."""

import csv
import io
import re
import shlex
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import polysem


def table(done):
    assert done.status == 0, done.err
    csv.field_size_limit(200_000)
    return list(csv.DictReader(io.StringIO(done.out), delimiter="\t"))


@pytest.fixture
def run(cli, inputs, monkeypatch):
    monkeypatch.chdir(inputs / "faults")
    return lambda command: cli(*shlex.split(command))


@pytest.mark.parametrize(
    ("source", "word", "hits"),
    [
        ("stray-byte", "кран", 4),
        ("cp866", "кран", 5),
        ("fb2-resaved", "кран", 2),
        ("fb2-entity", "кран", 2),
        ("heading.txt", "кран", 4),
        ("tab-verse2.txt", "свет", 3),
        ("nested.zip", "кран", 2),
        ("prereform", "свет", 5),
        ("prereform", "свѣтъ", 5),
        ("hyphen.txt", "свет", 2),
        ("latin-stress.txt", "замок", 3),
        ("zoom.txt", "зум", 4),
    ],
)
def test_hits(run, source, word, hits):
    """Each file has two senses in a few uses, so a split is right, and so is doubt of it."""
    done = run(f"induce {source} --word '{word}'")
    assert len(flags := [row.get("polysem_flag", "") for row in table(done)]) == hits
    assert set(flags) <= {"", "doubtful_split"}
    assert re.search(r"language: (en|ru) \(\w+\), detected\n", done.err)


@pytest.mark.parametrize(
    ("command", "code"), [("ukr.txt --word коса", "uk"), ("german.txt --word Bank", "de")]
)
def test_another_language_is_named_and_its_forms_are_found(run, command, code):
    done = run(f"induce {command}")
    assert (len(table(done)), f"language: {code} (" in done.err) == (4, True)


def test_metadata_and_the_count_of_files(run):
    for source, authors in [("meta1251", {"Чехов", "Блок"}), ("nfd", {"Толстой", "Блок"})]:
        done = run(f"induce {source} --word кран --by author")
        assert {row["author"] for row in table(done)} == authors
        assert "\nread 2 files, 2 metadata rows" in done.err and "left out" not in done.err
    assert run("disambiguate infolder").err.splitlines()[-1] == "read 2 files, 2 rows"


def test_another_word_s_form_is_left_out(run):
    done = run("induce stali.txt --word сталь")
    [row] = table(done)
    assert ("из стали" in row["context"], "2 uses: forms of other words" in done.err) == (
        True,
        True,
    )


@pytest.mark.parametrize(
    ("arguments", "language", "hits"),
    [
        ("phrase.txt --word 'железная дорога'", "ru", 2),
        ("phrase.csv --word 'железная дорога'", "ru", 2),
        ("hy-en.txt --word bank", "en", 1),
        ("vebka.tsv", "ru", 3),
    ],
)
def test_hits_of_one_sense_are_neither_split_nor_flagged(run, arguments, language, hits):
    done = run(f"induce {arguments}")
    found = [(row["predict_sense_id"], row.get("polysem_flag", "")) for row in table(done)]
    assert found == [("1", "")] * hits
    assert re.search(rf"language: {language} \(\w+\), detected\n", done.err)


def test_a_concordance_s_word_covers_its_hits(run):
    rows = table(run("induce banks.tsv"))
    assert [row["predict_sense_id"] for row in rows] == ["1", "2", "1"]
    assert {row.get("polysem_flag", "") for row in rows} <= {"", "doubtful_split"}


def test_an_endless_token(run):
    assert len(table(run("induce nospace.tsv"))) == 2


def test_scores_go_by_id(run):
    assert run("score wsi pred.csv --gold gold.csv").out.split()[-1] == "1.000000"
    assert run("score wic mcl-gold.json mcl-pred.json").out == "accuracy\t100.0\n"


def test_other_tools_tags(run, cli, tmp_path):
    assert [row["pos"] for row in table(run("disambiguate pos.csv"))] == ["n", "v", "n"]
    (tmp_path / "a.csv").write_text('Title\n\ntext,pos\n"A\nbank.",n\nThe bank.,DT\n')
    assert "a.csv, row 5: 'DT'" in cli("disambiguate", tmp_path / "a.csv").err


@pytest.mark.parametrize(
    "title", ["Hits for замок\n\n", "Text\t\t\t\n", "Corpus\tmine\t8 hits\t\n"]
)
def test_an_antconc_export_under_a_title(cli, inputs, title):
    Path("a.txt").write_text(title + (inputs / "concordance-antconc.txt").read_text())
    assert "".join(row["predict_sense_id"] for row in table(cli("induce", "a.txt"))) == "11112222"


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda d, i: i.induce("кран", "Кран течёт."), "not one string"),
        (lambda d, i: i.induce("кран", pd.Series(["Кран.", np.nan])), r"contexts\[1\] is missing"),
        (lambda d, i: i.induce("кран", pd.DataFrame({"a": ["Кран."]})), "give one column"),
        (lambda d, i: i.induce("bank", ["A bank."], method="magic"), "no method 'magic'"),
        (lambda d, i: i.induce("кран", ["Кран."], clusters="2"), "whole number"),
        (lambda d, i: i.induce("кран", ["Кран."], positions=[0, 1]), "but 2 positions"),
        (lambda d, i: i.induce(None, ["Кран."]), "word is missing"),
        (lambda d, i: i.compare(np.nan, "Кран.", "кран"), "first text is missing"),
        (lambda d, i: list(i.compare_uses([("a", "b")])), "must be a polysem.Use"),
        (lambda d, i: d.disambiguate(pd.Series(["A bank."])), "not Series"),
        (lambda d, i: d.disambiguate("A bank.", pos=1), "no part of speech"),
        (lambda d, i: list(d.stream(["A bank.", pd.NA])), r"texts\[1\] is missing"),
        (lambda d, i: d.disambiguate_batch(["A bank."]), "must be a tuple"),
        (lambda d, i: list(d.disambiguate_uses([polysem.Use("A", 0, 9, "a")])), "not within"),
        (lambda d, i: list(d.disambiguate_uses([polysem.Use("A", 0, 1, "a", "x")])), "no part of"),
        (lambda d, i: polysem.Inducer(None), "must be a name"),
    ],
)
def test_the_api_names_what_is_wrong(disambiguator, inducer, call, cause):
    with pytest.raises(polysem.PolysemError, match=cause):
        call(disambiguator, inducer)


def test_the_api_takes_pandas_columns(inducer):
    frame = pd.DataFrame({"text": ["Кран и кран.", "Нет крана."], "at": [7, None]}, index=[5, 3])
    clusters = inducer.induce("кран", frame["text"], np.int64(1), positions=frame["at"])
    assert [cluster.span for cluster in clusters] == [(7, 11), (4, 9)]
