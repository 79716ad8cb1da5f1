"""A labelled table as a dictionary."""

import pytest

from polysem import Dictionary, PolysemError


def senses(tmp_path, text):
    (path := tmp_path / "labelled.csv").write_text(text, encoding="utf-8")
    found = Dictionary(path)
    omissions = {x.reason: x.names for x in found.account.omissions}
    return {
        (s.word, s.id): list(zip(s.examples, s.positions or s.examples, strict=True)) for s in found
    }, omissions


@pytest.mark.parametrize("header", ["text;label", "context;gold_sense_id", "Text;Sense"])
def test_labels_are_senses_and_spellings_are_joined(tmp_path, header):
    rows = "Bat;A bat flew.;Animal;2-5\nbat;Bats sleep.;animal;\nbat;A new bat.;2.0;\n"
    assert senses(tmp_path, f"word;{header};positions\n{rows}")[0] == {
        ("bat", "Animal"): [("A bat flew.", 2), ("Bats sleep.", None)],
        ("bat", "2"): [("A new bat.", None)],
    }


def test_copies_conflicts_blanks_and_the_model_s_labels_are_named(tmp_path):
    found, omissions = senses(
        tmp_path,
        "word;text;label;set_by\nbat;A bat flew.;a;user\nbat;a bat flew;a;\nbat;My bat.;a;\n"
        "bat;My bat!;b;\nbat;His bat.;;\nbat;Her bat.;b;model\n",
    )
    assert found == {("bat", "a"): [("A bat flew.", None)]}
    assert omissions == {
        "the same use again": ["3"],
        "the same use has different labels": ["4", "5"],
        "no label": ["6"],
        "its label is the model's, not a person's": ["7"],
    }


def test_of_an_output_only_the_corrections_count(tmp_path):
    header = "word;context;gold_sense_id;predict_sense_id;set_by;model_sense_id\n"
    found, _ = senses(tmp_path, f"{header}bat;A bat.;;1;model;1\nbat;My bat.;;2;model;1\n")
    assert list(found) == [("bat", "2")]
    found, _ = senses(tmp_path, f"{header}bat;A bat.;club;1;model;1\n")
    assert list(found) == [("bat", "club")]
    with pytest.raises(PolysemError, match="no row with a person's label"):
        senses(tmp_path, f"{header}bat;A bat.;;1;model;1\n")


def test_a_label_names_the_sense_of_an_example(tmp_path):
    found, _ = senses(tmp_path, "word;label;example\nbat;animal;A bat flew.\nbat;club;My bat.\n")
    assert list(found) == [("bat", "animal"), ("bat", "club")]
