import csv
import itertools
import json
from pathlib import Path

import pytest
from openpyxl import load_workbook

import polysem
from polysem.cli import bulk

FINANCIAL = {"bank%1:14:00::", "bank%1:06:00::"}
RIVER = "We moored the canoe on the muddy bank of the stream."


def one(cli, text, *options):
    [row] = cli("disambiguate", text, "--json", *options).rows
    return row


def test_a_result_is_complete(cli):
    row = one(cli, RIVER, "--word", "bank", "--pos", "n")
    assert (row["text"], RIVER[row["start"] : row["end"]]) == ("bank", "bank")
    assert (row["sense_key"], row["synset"]) == ("bank%1:17:01::", "09213565-n")
    assert (row["supersense"], row["wordnet"], row["model"]) == ("noun.object", "3.0", "default")
    assert row["gloss"].startswith("sloping land")
    scores = [row["score"], *(other["score"] for other in row["alternatives"])]
    assert (len(scores), sum(scores)) == (10, pytest.approx(1, abs=1e-3))
    assert scores == sorted(scores, reverse=True)


@pytest.mark.parametrize(
    ("text", "word", "keys"),
    [
        ("She walked into the bank and paid in her wages.", "bank", FINANCIAL),
        ("Two mice ran under the stove.", "mice", {"mouse%1:05:00::"}),
        ("The geese flew south.", "goose", {"goose%1:05:00::"}),
        ("“The PLANT’s workers went on strike.”", "plant", {"plant%1:06:01::"}),
        pytest.param(
            *("The dog's bark woke the whole street.", "bark", {"bark%1:11:00::"}),
            marks=pytest.mark.xfail(reason="a known error: taken for a noise like it", strict=True),
        ),
        ("She poured milk from a clay pitcher.", "pitcher", {"pitcher%1:06:00::"}),
        ("A spring in the mattress had snapped.", "spring", {"spring%1:06:00::"}),
        ("A crane lifted the steel beams onto the roof.", "crane", {"crane%1:06:00::"}),
        pytest.param(
            *("The cloud platform bills by the minute.", "platform", {"platform%1:06:03::"}),
            marks=pytest.mark.xfail(reason="a known error: taken for a raised floor", strict=True),
        ),
        ("A seal dived off the ice to catch fish.", "seal", {"seal%1:05:00::"}),
    ],
)
def test_senses(cli, text, word, keys):
    assert one(cli, text, "--word", word)["sense_key"] in keys


def test_two_senses_that_nearly_tie_are_sure_as_one_coarse_sense(cli):
    found = one(cli, "The dog's bark woke the whole street.", "--word", "bark")
    alike = [x for x in [found, *found["alternatives"]] if x["coarse_key"] == found["coarse_key"]]
    assert {x["sense_key"] for x in alike} == {"bark%1:11:00::", "bark%1:11:02::"}
    assert found["score"] < 0.6 < 0.95 < found["coarse_score"]


@pytest.mark.parametrize(
    ("text", "options", "lemma", "pos"),
    [
        ("The boats were readied for the crossing.", ["readied", "--pos", "v"], "ready", "v"),
        ("They tried the case and denied him bail.", ["denied"], "deny", "v"),
        ("He was an able sailor.", ["able", "--pos", "ADJ"], "able", "a"),
        ("The vote took place at noon.", ["take place"], "take_place", "v"),
        ("We met in a cafe\u0301.", ["café"], "cafe", "n"),
    ],
)
def test_lemmas(cli, text, options, lemma, pos):
    row = one(cli, text, "--word", *options)
    assert (row["status"], row["lemma"], row["pos"]) == ("ok", lemma, pos)


def test_the_fast_model(cli):
    row = one(cli, RIVER, "--word", "bank", "--model", "fast")
    assert (row["sense_key"], row["model"]) == ("bank%1:17:01::", "fast")


def test_a_repeated_word_gets_a_result_each_time(cli):
    text = "The bank by the river bank lends money to farmers."
    first, second = cli("disambiguate", text, "--word", "bank", "--json").rows
    assert (first["start"], second["start"]) == (4, 22)
    assert first["score"] != second["score"]


@pytest.mark.xfail(
    reason="a known error of the shipped model: the river bank is taken for the lender too",
    strict=True,
)
def test_the_senses_of_a_repeated_word(cli):
    text = "The bank by the river bank lends money to farmers."
    first, second = cli("disambiguate", text, "--word", "bank", "--json").rows
    assert (first["sense_key"] in FINANCIAL, second["sense_key"]) == (True, "bank%1:17:01::")


def test_a_word_without_an_answer_has_a_reason(cli):
    assert one(cli, "They blorfed it.", "--word", "blorfed")["status"] == "not_in_wordnet"
    row = one(cli, "Our agency hired a new creative.", "--word", "creative", "--pos", "n")
    assert (row["status"], row["sense_key"]) == ("no_sense_for_pos", None)
    assert "adjective" in row["reason"]
    rows = cli("disambiguate", "would it be so", "--json").rows
    assert [row["text"] for row in rows] == ["would", "it", "be", "so"]
    assert all(row["sense_key"] or row["reason"] for row in rows)
    assert rows[1]["status"] == "function_word"


def test_multi_word_entries_get_one_span(cli):
    rows = cli("disambiguate", "The meeting took place in New York.", "--json").rows
    found = {row["text"]: row["lemma"] for row in rows if row["sense_key"]}
    assert found == {"meeting": "meeting", "took place": "take_place", "New York": "new_york"}


def test_offsets_index_the_text_as_typed(cli):
    text = "  notes oed much co\r\n\r\nİstanbul’s well-known 🙂 ﬁsh don't."
    rows = cli("disambiguate", text, "--json").rows
    assert rows[0]["start"] == 2
    assert all(text[row["start"] : row["end"]] == row["text"] for row in rows)


def test_a_language_without_a_wordnet_gets_a_warning_and_no_senses(cli):
    done = cli("disambiguate", "Кіт спить на червоному килимі, і йому тепло.", "--json")
    found = {(row["status"], row["sense_key"], row["language"]) for row in done.rows}
    assert found == {("other_language", None, "uk")}
    assert "warning: text in uk (Ukrainian)" in done.err and "--dictionary" in done.err
    assert "warning" not in cli("disambiguate", "Two mice ran under stoves.").err
    options = "--word", "chat", "--language", "EN", "--min-score", 0
    forced = one(cli, "Le chat dort sur le tapis rouge.", *options)
    assert forced["language"] == "en" and forced["sense_key"].startswith("chat%")


def test_a_language_column_is_honoured(cli):
    Path("in.csv").write_text("Text;Language\nThe gift;German\nThe gift;\nThe gift;n/a\n")
    done = cli("disambiguate", "in.csv", "--word", "gift", "--json")
    assert [row["language"] for row in done.rows] == ["de", "en", "en"]
    assert "'n/a' in the language column" in done.err


def test_a_long_text_is_not_cut_off(cli):
    text = "1 2 3 " * 100 + RIVER
    assert one(cli, text, "--word", "bank")["sense_key"] == "bank%1:17:01::"


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["The river rose overnight.", "--word", "bank"], "'bank' is not in the text"),
        (["missing.txt"], "no such file"),
        (["A bank.", "--pos", "x"], "no part of speech"),
        (["A bank.", "-o", "out.pdf"], "cannot tell a format"),
        (["A bank.", "--model", "nowhere"], "nor a shipped model"),
        (["A bank.", "--wordnet", "."], "not a WordNet database"),
        (["A bank.", "--language", "xx"], "'xx' is no language"),
        (["A bank.", "--wrod", "x"], "--wrod"),
    ],
)
def test_an_error_is_one_line(cli, arguments, cause):
    done = cli("disambiguate", *arguments)
    [error] = [line for line in done.err.splitlines() if not line.startswith("model:")]
    assert (done.status != 0, done.out, error[:6], cause in error) == (True, "", "error:", True)


def test_a_folder_keeps_files_ids_and_offsets(cli):
    Path("in").mkdir()
    text = f"Title\r\n\r\n{RIVER}\r\n"
    Path("in/a.txt").write_bytes(text.encode("utf-16"))
    Path("in/b.csv").write_text(f"ID;Text\n007;{RIVER}\n=1+1;No such word\n")
    Path("in/c.jsonl").write_text(json.dumps({"id": 5, "text": RIVER}))
    rows = cli("disambiguate", "in", "--word", "bank", "--json").rows
    assert [(row["file"], row.get("id"), row["status"]) for row in rows] == [
        ("a.txt", None, "ok"),
        ("b.csv", "007", "ok"),
        ("b.csv", "=1+1", "no_target"),
        ("c.jsonl", 5, "ok"),
    ]
    assert rows[0]["start"] == text.index("bank")

    for name in ("out.xlsx", "out.csv"):
        cli("disambiguate", "in", "--word", "bank", "-o", name)
    formula = load_workbook("out.xlsx").active["B4"]
    assert (formula.value, formula.data_type) == ("=1+1", "s")
    assert list(csv.reader(Path("out.csv").read_text().splitlines()))[3][1] == "'=1+1"


def test_an_interrupted_job_leaves_no_file_and_resumes(cli, monkeypatch):
    Path("in.txt").write_text("A bank.\n\nA seal.\n\nA crane.\n")
    monkeypatch.setattr(bulk, "BATCH_CHARACTERS", 1)
    expected = cli("disambiguate", "in.txt", "--json").out
    analyze, calls = polysem.Disambiguator.disambiguate_batch, []

    def interrupted(self, queries):
        calls.append(queries[0][0].strip())
        if "crane" in queries[0][0] and calls.count("A crane.") == 1:
            raise KeyboardInterrupt
        return analyze(self, queries)

    monkeypatch.setattr(polysem.Disambiguator, "disambiguate_batch", interrupted)
    assert cli("disambiguate", "in.txt", "-o", "out.jsonl").status == 130
    assert [path.name for path in Path().iterdir()] == ["in.txt"]
    cli("disambiguate", "in.txt", "-o", "out.jsonl")
    assert sorted(calls) == ["A bank.", "A crane.", "A crane.", "A seal."]
    assert Path("out.jsonl").read_text() == expected


def test_framework_xml_gives_the_pipeline_s_keys(cli, real, request):
    lines = (real("wsd_eval") / "ALL/ALL.data.xml").read_text().split("</sentence>")
    Path("in.xml").write_text("</sentence>".join([*lines[:3], "</text></corpus>"]))
    keys = cli("disambiguate", "in.xml").out.splitlines()
    published = (
        request.config.rootpath / "shipped/data/predictions/wsd/shipped.ALL.key"
    ).read_text()
    assert len(keys) == 12
    assert keys == published.splitlines()[: len(keys)]


def test_a_stream_is_read_lazily(disambiguator):
    results = disambiguator.stream(itertools.repeat(RIVER + " " * 4000), word="bank")
    assert next(results)[0].sense_key == "bank%1:17:01::"


def test_compare(cli):
    money, loan = "She paid her wages into the bank.", "Banks lend money to farmers."
    assert cli("compare", money, RIVER, "--word", "bank").out.startswith("different\t0.")
    assert cli("compare", money, loan, "--word", "bank", "--json").rows[0]["probability"] > 0.5
    assert "not in the second sentence" in cli("compare", money, "No.", "--word", "bank").err


def test_a_wic_file_gives_the_pipeline_s_verdicts(cli, real, request):
    pairs = (real("wic") / "test/test.data.txt").read_text().splitlines()
    Path("pairs.txt").write_text("\n".join(pairs[:20]))
    published = (
        request.config.rootpath / "shipped/data/predictions/wic/shipped.test.txt"
    ).read_text()
    assert cli("compare", "pairs.txt").out.split() == published.split()[:20]


def test_a_project_s_model_answers_by_name_and_warns_of_the_sample(cli, shipped_project):
    project = shipped_project
    options = "--word", "bank", "--min-score", 0, "--json"
    done = cli("disambiguate", RIVER, *options, "--model", project)
    assert (done.rows[0]["model"], done.rows[0]["status"]) == (project.name, "ok")
    assert "trained on the sample" in done.err
    assert "not fit to ship" in cli("export", project).err


def test_without_padding_a_text_s_answer_does_not_depend_on_the_others(disambiguator):
    texts = "The bank closed.", "We moored the canoe on the muddy bank of the slow brown river."
    queries = [(text, "bank", None) for text in texts]
    together = disambiguator.disambiguate_batch(queries, padded=False)
    assert together == [disambiguator.disambiguate(text, "bank") for text in texts]
