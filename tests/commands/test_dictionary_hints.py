"""Every command finds the forms that only a dictionary lists, and favours its language."""

import json

import pytest

import polysem

ZORBS = [
    "They rolled two zarben down the steep hill.",
    "I sat in a zorb for an hour.",
    "Three zarben stood in the field by the road.",
    "The children had never seen so many zarben.",
]
GREEK = ["Ἐν ἀρχῇ ἦν ὁ λόγος, καὶ θεὸς ἦν οὗτος.", "Καὶ ὁ λόγος σὰρξ ἐγένετο καὶ ἐσκήνωσεν."]


def entry(folder, word, language, *forms):
    senses, listed = [{"glosses": ["a thing"]}], [{"form": form} for form in forms]
    line = {"word": word, "pos": "noun", "lang_code": language, "forms": listed, "senses": senses}
    (path := folder / "entry.jsonl").write_text(json.dumps(line))
    return path


@pytest.fixture(params=["table", "texts"])
def source(request, tmp_path):
    """The sentences in two groups, each with its own ending."""

    def make(word, sentences):
        texts = {"a": [f"{x} 1" for x in sentences], "b": [f"2 {x}" for x in sentences]}
        if request.param == "table":
            return [{"word": word, "folder": g, "text": x} for g in texts for x in texts[g]]
        for group, lines in texts.items():
            (folder := tmp_path / "texts" / group).mkdir(parents=True)
            (folder / "text.txt").write_text("\n\n".join(lines), "utf-8")
        return tmp_path / "texts"

    return make


@pytest.fixture
def forms(sense_space, tmp_path):
    options = {"dictionary": entry(tmp_path, "zorb", "en", "zarben"), "model": sense_space}
    return lambda texts: [use.form for use in polysem.Study(texts, "zorb", **options).uses()]


def test_induce_finds_listed_forms(source, forms):
    assert forms(source("zorb", ZORBS)) == ["zarben", "zorb", "zarben", "zarben"] * 2


def test_induce_finds_listed_forms_without_a_word_column_and_in_one_text(forms, tmp_path):
    assert forms([{"text": text} for text in ZORBS[:2]]) == ["zarben", "zorb"]
    (line := tmp_path / "a.txt").write_text(" ".join(ZORBS[:2]))
    assert forms(line) == ["zarben", "zorb"]


def test_change_finds_listed_forms(source, sense_space, tmp_path):
    options = {"dictionary": entry(tmp_path, "zorb", "en", "zarben"), "model": sense_space}
    [word] = polysem.Changes(source("zorb", ZORBS), "folder", "zorb", **options)
    assert word.uses == {"a": 4, "b": 4}


def test_audit_finds_a_word_by_its_listed_forms_alone(source, sense_space, tmp_path):
    plurals = source("zorb", [text for text in ZORBS if "zarben" in text])
    [word] = polysem.Audit(plurals, entry(tmp_path, "zorb", "en", "zarben"), model=sense_space)
    assert (word.word, word.found) == ("zorb", 6)


@pytest.mark.filterwarnings("ignore::polysem.PolysemWarning")
def test_a_language_that_the_detector_lacks(source, sense_space, tmp_path):
    texts, options = source("λόγος", GREEK), {"model": sense_space}
    assert {use.language for use in polysem.Study(texts, "λόγος", **options).uses()} == {"el"}
    options["dictionary"] = entry(tmp_path, "λόγος", "grc")
    assert {use.language for use in polysem.Study(texts, "λόγος", **options).uses()} == {"grc"}
    assert [word.found for word in polysem.Audit(texts, missing=0, **options)] == [4]
    changes = polysem.Changes(texts, "folder", "λόγος", min_uses=2, **options)
    assert list(changes.languages) == ["grc"]
