"""Homonyms, coarse senses, `unsure`, and senses that the dictionary lacks."""

import json
import sys
from collections import Counter
from pathlib import Path

import pytest

import polysem
from polysem.dictionaries.wordnet import WordNet

CRANE = "A crane was standing in the shallow water, hunting frogs."


def candidates(row):
    return [*[row] * bool(row["sense_key"]), *row["alternatives"]]


@pytest.mark.parametrize(
    ("text", "word", "key"),
    [
        (CRANE, "crane", "crane%1:05:00::"),
        ("The pitcher was full of lemonade.", "pitcher", "pitcher%1:06:00::"),
    ],
)
def test_plain_homonyms(disambiguator, text, word, key):
    assert disambiguator.disambiguate(text, word)[0].sense_key == key


def test_a_coarse_sense_is_named_by_its_first_sense_and_has_their_sum(cli, real):
    [row] = cli("disambiguate", "They make good bread.", "--word", "make", "--json").rows
    order = [sense.key for sense in WordNet(real("wordnet")).senses("make", "v")]
    sums = Counter()
    for sense in candidates(row):
        sums[sense["coarse_key"]] += sense["score"]
    assert 1 < len(sums) < len(order) == len(candidates(row))
    for key, total in sums.items():
        group = [sense for sense in candidates(row) if sense["coarse_key"] == key]
        assert min((sense["sense_key"] for sense in group), key=order.index) == key
        assert [s["coarse_score"] for s in group] == pytest.approx([total] * len(group), abs=2e-3)
    assert row["coarse_score"] == max(sense["coarse_score"] for sense in candidates(row))


def test_typed_senses_are_never_joined_and_wiktionary_s_only_within_an_etymology(sense_space):
    meanings = ["a firm that lends money", "a company that lends money"]

    def groups(dictionary):
        model = polysem.Disambiguator(sense_space, dictionary=dictionary, min_score=0)
        [result] = model.disambiguate("The bank lent it.", "bank", language="en")
        return len({sense.coarse_key for sense in (result, *result.alternatives)})

    assert groups([polysem.Sense("bank", definition=meaning) for meaning in meanings]) == 2
    for etymologies, count in {(1, 1): 1, (1, 2): 2}.items():
        lines = (
            {"word": "bank", "pos": "noun", "etymology_number": n, "senses": [{"glosses": [text]}]}
            for n, text in zip(etymologies, meanings, strict=True)
        )
        Path("w.jsonl").write_text("\n".join(map(json.dumps, lines)))
        assert groups("w.jsonl") == count


@pytest.fixture(autouse=True)
def _in_a_folder_of_its_own(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def test_under_the_least_score_a_word_is_unsure_and_has_every_candidate(cli, monkeypatch):
    command = "disambiguate", "The seal was there.", "--word", "seal", "--min-score"
    [answer], [unsure] = (cli(*command, least, "--json").rows for least in (0, 0.99))
    assert (answer["status"], unsure["status"]) == ("ok", "unsure")
    assert (unsure["sense_key"], unsure["score"], unsure["lemma"]) == (None, None, "seal")
    keys = ({sense["sense_key"] for sense in candidates(row)} for row in (answer, unsure))
    assert next(keys) == next(keys)
    assert cli(*command, answer["coarse_score"], "--json").rows == [answer]
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    assert f"{answer['coarse_score']:.2f}" in cli(*command, 0).out
    assert "unsure" in cli(*command, 0.99).out


@pytest.mark.parametrize("least", [-0.1, 50, float("nan"), "high"])
def test_a_least_score_is_a_probability(least):
    with pytest.raises(polysem.PolysemError, match="from 0 to 1"):
        polysem.Disambiguator(min_score=least)


def test_the_framework_s_xml_always_gets_an_answer(cli):
    word = '<instance id="d.s.t" lemma="tweet" pos="NOUN">tweet</instance>'
    words = "".join(f"<wf>{token}</wf>" for token in ["went", "viral", "online"])
    Path("a.xml").write_text(f"<corpus><text><sentence>{word}{words}</sentence></text></corpus>")
    assert cli("disambiguate", "a.xml").out == "d.s.t tweet%1:11:00::\n"
    assert "always gets an answer" in cli("disambiguate", "a.xml", "--min-score", 0.5).err


@pytest.mark.parametrize(
    ("text", "word"),
    [("Her tweet went viral on the app.", "tweet"), ("Install the package with pip.", "pip")],
)
def test_a_sense_that_wordnet_lacks_gets_no_confident_answer(disambiguator, text, word):
    [result] = disambiguator.disambiguate(text, word)
    assert result.status == "unsure" or result.flag == "no_fit"
