"""`--dictionary A --dictionary B`, with and without `--merge`."""

from pathlib import Path

import pytest

import polysem

TWEET = "a short message that is posted on a social network"
TEXT = "Her tweet about the blood bank went viral."
A, B = ("--dictionary", "a.csv"), ("--dictionary", "b.csv")


@pytest.fixture(autouse=True)
def _glossaries(cli):
    Path("a.csv").write_text(f"word,definition\ntweet,{TWEET}\nbank,a store of something\n")
    Path("b.csv").write_text(
        "word,definition\ntweet,the sound of a small bird\nblood,a red fluid\n"
    )


def answers(done):
    return {row["text"]: (row["dictionary"], row["sense_key"]) for row in done.rows}


def test_a_word_takes_the_first_dictionary_that_has_it(cli):
    for order, first in {(*A, *B): "a.csv", (*B, *A): "b.csv"}.items():
        found = answers(cli("disambiguate", TEXT, *order, "--json", "--min-score", 0))
        assert list(found) == ["Her", "tweet", "about", "the", "blood", "bank", "went", "viral"]
        named = {word: found[word][0] for word in ("tweet", "blood", "bank")}
        assert named == {"tweet": first, "blood": "b.csv", "bank": "a.csv"}


def test_a_glossary_over_wordnet_leaves_the_other_words_as_they_were(cli):
    options = "--json", "--min-score", 0
    alone = {row["text"]: row for row in cli("disambiguate", TEXT, *options).rows}
    rows = cli("disambiguate", TEXT, *A, "--dictionary", "wordnet", *options).rows
    both = {row["text"]: row for row in rows}
    assert [both[word]["dictionary"] for word in ("tweet", "bank")] == ["a.csv"] * 2
    assert all(both[word] == alone[word] for word in ("Her", "went", "viral"))
    # The glossary's word breaks up WordNet's phrase, whose other word is not lost.
    assert ("blood bank" in alone, both["blood"]["sense_key"][:7]) == (True, "blood%1")
    assert [TEXT[row["start"] : row["end"]] for row in rows] == TEXT[:-1].split()


@pytest.mark.parametrize(
    ("other", "bird"),
    [("b.csv", ("b.csv", "b.csv:1")), ("wordnet", ("wordnet", "tweet%1:11:00::"))],
)
def test_merged_senses_compete(cli, other, bird):
    options = "--word", "tweet", *A, "--dictionary", other, "--merge", "--json"
    texts = "He posted an angry tweet and lost followers.", "The sparrow gave a faint tweet."
    found = [answers(cli("disambiguate", text, *options))["tweet"] for text in texts]
    assert found == [("a.csv", "1"), bird]


def test_the_library_takes_a_list(sense_space):
    several = polysem.Dictionaries(["a.csv", "b.csv"])
    assert [(sense.word, sense.source) for sense in several] == [
        ("tweet", "a.csv"),
        ("bank", "a.csv"),
        ("blood", "b.csv"),
    ]
    rows = [{"word": "blood", "context": "Blood ran from the cut."}]
    study = polysem.Study(rows, dictionary=["a.csv", "b.csv"], model=sense_space).induce()
    assert [(sense.sense, sense.count) for sense in study.senses()] == [("1", 1)]
    with pytest.raises(polysem.PolysemError, match="an input"):
        study.write("b.csv")


def test_what_cannot_be_done_with_them_is_refused(cli):
    assert "twice or more" in cli("disambiguate", TEXT, *A, "--merge").err
    assert "an input" in cli("disambiguate", TEXT, *A, *B, "-o", "b.csv").err
    assert "c.csv: no such file" in cli("disambiguate", TEXT, *A, "--dictionary", "c.csv").err
    assert "one dictionary" in cli("embed", *A, *B, "-o", "senses.npy").err
