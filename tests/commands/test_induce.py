import csv
import io
import json
from pathlib import Path

import pytest
from openpyxl import Workbook, load_workbook

from polysem.clustering import ward as clustering

CRANE = [
    "Из крана на кухне капала горячая вода.",
    "Сантехник починил кран и трубу под раковиной в ванной.",
    "Открой КРАН и налей в чайник холодной воды.",
    "Башенный кран поднял бетонную плиту на стройке.",
    "Портовые краны грузили контейнеры на баржу.",
    "Стрела подъёмного кра́на опустила груз на стройплощадку.",
]


def table(text, delimiter="\t"):
    return list(csv.DictReader(io.StringIO(text), delimiter=delimiter))


def senses(rows):
    return "".join(str(row["predict_sense_id"]) for row in rows)


@pytest.mark.parametrize("name", ["contexts.tsv", "contexts-excel.csv"])
def test_the_shared_tables_get_the_right_clusters(cli, inputs, name):
    done = cli("induce", inputs / name)
    assert senses(table(done.out)) == "11112222111222"
    assert done.err.splitlines()[-1] == "ARI 1.000"


@pytest.mark.parametrize(
    ("name", "column"),
    [
        ("concordance-antconc.txt", "file"),
        ("concordance-rnc.csv", "Reversed center"),
        ("concordance-sketch.csv", "Reference"),
        ("uses-dwug.csv", "indexes_target_sentence"),
    ],
)
def test_concordances_give_the_same_clusters_and_keep_their_columns(cli, inputs, name, column):
    rows = table(cli("induce", inputs / name).out)
    assert senses(rows) == "11112222"
    assert all(row[column] for row in rows)


def test_english(inducer):
    contexts = [
        "The bank raised its interest rates.",
        "She keeps her savings in a bank.",
        "Two banks refused him a loan.",
        "Reeds grew on the far bank of the river.",
        "We fished from the muddy bank.",
        "The stream burst its banks in May.",
    ]
    assert [cluster.sense for cluster in inducer.induce("bank", contexts)] == [1, 1, 1, 2, 2, 2]


def test_one_sense_is_a_possible_answer(inducer):
    things = ["сарая", "дома", "гаража", "амбара", "подвала", "склада", "чулана", "магазина"]
    contexts = [f"Он запер дверь {thing} на замок и спрятал ключ." for thing in things]
    assert {cluster.sense for cluster in inducer.induce("замок", contexts)} == {1}


@pytest.mark.xfail(reason="a known error: taps and cranes lie close in the space", strict=True)
def test_a_few_taps_and_cranes_are_two_coarse_senses(inducer):
    assert [cluster.sense for cluster in inducer.induce("кран", CRANE)] == [1, 1, 1, 2, 2, 2]


def test_the_fine_grain_is_asked_for_by_name(cli, inputs):
    done = cli("induce", inputs / "contexts.tsv", "--grain", "medium")
    assert (done.status, "grain must be coarse or fine" in done.err) == (1, True)


def test_compare_takes_russian(cli):
    pairs = (CRANE[1], CRANE[2]), (CRANE[0], CRANE[3])
    verdicts = [cli("compare", *pair, "--word", "кран").out.split()[0] for pair in pairs]
    assert verdicts == ["same", "different"]


def test_any_word_with_every_row_and_column_kept(cli):
    rows = [
        {"n": n, "tags": ["x"], "text": text} for n, text in enumerate([*CRANE, "Вода, раковина."])
    ]
    Path("in.jsonl").write_text("\n".join(map(json.dumps, rows)))
    done = cli("induce", "in.jsonl", "--word", "кран", "--grain", "fine")
    assert [{key: row[key] for key in rows[0]} for row in done.rows] == rows
    assert senses(done.rows) == "1112221"
    assert [row["polysem_flag"] == "no_target" for row in done.rows] == [False] * 6 + [True]
    assert done.err.count("lack") == 1
    assert "left out 1 row: the context lacks its word (7)" in done.err


def test_xlsx_in_and_out_with_a_given_number_of_clusters(cli):
    book = Workbook()
    for row in [["Выборка"], [], ["Слово", "Год", "Контекст"], *(["кран", 1999, t] for t in CRANE)]:
        book.active.append(row)
    book.save("in.xlsx")
    cli("induce", "in.xlsx", "-o", "out.xlsx", "--clusters", 3, "--method", "combined")
    header, *rows = load_workbook("out.xlsx").active.values
    assert header == (
        "Слово",
        "Год",
        "Контекст",
        "predict_sense_id",
        "sense_name",
        "set_by",
        "model_sense_id",
    )
    assert ({row[1] for row in rows}, {row[3] for row in rows}) == ({1999}, {1, 2, 3})


@pytest.mark.parametrize("step", [10, pytest.param(1, marks=pytest.mark.slow)])
def test_a_russe_file_comes_back_as_a_russe_file(cli, real, step):
    header, *lines = (real("russe") / "wiki-wiki/train.csv").read_bytes().splitlines(keepends=True)
    source = Path("train.csv")
    source.write_bytes(b"".join([header, *lines[::step]]))
    done = cli("induce", source, "-o", "out.csv")
    before, after = (table(path.read_text()) for path in (source, Path("out.csv")))
    assert [row | {"predict_sense_id": ""} for row in after] == before
    overall = float(cli("score", "wsi", "out.csv").out.split()[-1])
    assert overall > 0.5
    assert done.err.splitlines()[-1] == f"ARI {overall:.3f}"


def test_one_context_or_equal_ones_are_one_sense(inducer):
    assert [cluster.sense for cluster in inducer.induce("кран", CRANE[:1])] == [1]
    assert [cluster.sense for cluster in inducer.induce("кран", CRANE[:1] * 3)] == [1, 1, 1]


@pytest.mark.parametrize(
    ("content", "options", "cause"),
    [
        ("context\nкран\n", [], "--word"),
        ("word\tbody\nкран\tкран\n", [], "no column named context"),
        ("word\tcontext\n", [], "no contexts"),
        ("word\tcontext\nкран\tкран\n", ["--method", "magic"], "there are tfidf"),
        ("word\tcontext\n" + "кран\tкран\n" * (clustering.MAX_CONTEXTS + 1), [], "over the limit"),
    ],
    ids=["word", "column", "empty", "method", "limit"],
)
def test_errors_name_the_cause(cli, content, options, cause):
    Path("in.tsv").write_text(content)
    done = cli("induce", "in.tsv", "-o", "out.tsv", *options)
    assert (done.status, cause in done.err, Path("out.tsv").exists()) == (1, True, False)


def test_its_json_is_read_back_as_a_table(cli):
    Path("in.tsv").write_text("word\tcontext\n" + "".join(f"кран\t{text}\n" for text in CRANE))
    assert cli("induce", "in.tsv", "--clusters", "2", "-o", "out.json").status == 0
    rows = json.loads(Path("out.json").read_text())
    assert senses(rows) == "111222"
    rows[0]["predict_sense_id"], rows[3]["predict_sense_id"] = "tap", "crane"
    Path("out.json").write_text(json.dumps(rows, indent=2), "utf-8-sig")
    again = cli("induce", "out.json", "--clusters", "2").out.splitlines()
    assert senses(map(json.loads, again)) == "tap" * 3 + "crane" * 3
    assert "tap (1)" in cli("inventory", "out.json", "-o", "senses.json").err
    assert "senses.json is no table" in cli("induce", "senses.json", "--word", "кран").err
    Path("cut.json").write_text('[{"context": "кран"')
    assert "cut.json is not JSON" in cli("induce", "cut.json", "--word", "кран").err
