"""`polysem change`, with the shipped model."""

from itertools import product
from pathlib import Path

import pandas as pd
import pytest

import polysem
from polysem.model.head import Head

OLD = ["A grey mouse nibbled the cheese", "The cat chased a mouse", "A mouse hid in the barn"]
NEW = ["She clicked the mouse", "He plugged a mouse into the laptop", "The mouse moves the cursor"]
TIMES = ["at night", "one morning", "on Sunday", "in winter"]


@pytest.fixture
def corpus(cli):
    for folder, texts in {"1900s": OLD, "до 1840": OLD, "2000s": NEW}.items():
        Path("texts", folder).mkdir(parents=True)
        for number, time in enumerate(TIMES):
            lines = [f"{text} by the window {time}.\n" for text in texts]
            Path("texts", folder, f"{number}.txt").write_text("".join(lines))
    return "texts", "--by", "folder"


def test_the_changed_word_comes_first_with_its_time_and_its_senses(cli, corpus, monkeypatch):
    read, encode = [], Head.encode

    def counted(head, uses, **options):
        if head.folder.parent.name == "heads":  # another encoder reads a few uses, to name senses
            read.extend(head.encoder.passages([use for use in uses if use.text != use.form]))
        return encode(head, uses, **options)

    monkeypatch.setattr(Head, "encode", counted)
    Path("words.txt").write_text("Word\nwindow\n\nmouse\nbarn\n")
    done = cli("change", *corpus, "--words", "words.txt", "--json")
    mouse, window, barn = done.rows
    assert (mouse["word"], mouse["changed"], mouse["between"]) == (
        "mouse",
        True,
        ["1900s", "2000s"],
    )
    assert mouse["uses"] == {"до 1840": 12, "1900s": 12, "2000s": 12}
    assert mouse["low"] <= mouse["change"] <= mouse["high"] and mouse["change"] > window["change"]
    assert ("device" in mouse["gained"][0], "rodent" in mouse["lost"][0]) == (True, True)
    assert (barn["change"], "0 uses in 2000s" in barn["reason"]) == (None, True)
    assert len(read) == 24, "each sentence once, for both its words"
    assert cli("change", *corpus, "--words", "window,mouse,barn", "--json").out == done.out
    assert len(read) == 24, "and not again"


def test_it_picks_the_content_words_itself(cli, corpus):
    cli("change", *corpus, "--groups", "2000s,1900s", "-o", "out.xlsx")
    assert list(pd.read_excel("out.xlsx")["word"]) == ["mouse", "window"]


def test_tables_have_plain_cells_and_figures_are_files(cli, corpus):
    cli("change", *corpus, "-o", "words.csv", "--senses", "senses.csv", "--figures", "figures")
    words, senses = pd.read_csv("words.csv"), pd.read_csv("senses.csv")
    assert not {*"[{"} & {*Path("words.csv").read_text(), *Path("senses.csv").read_text()}
    assert words.loc[0, ["word", "between", "uses_2000s"]].tolist() == [
        "mouse",
        "1900s | 2000s",
        12,
    ]
    [gained] = senses.query("word == 'mouse' and trend == 'gained'").to_dict("records")
    assert (gained["share_1900s"], gained["share_2000s"]) == (0, 1)
    assert gained["name"] == words["gained"][0]
    assert {"ranking.svg", "mouse-shares.svg"} <= {file.name for file in Path("figures").iterdir()}


def test_discovery_studies_only_the_candidates(cli, corpus):
    options = "--discover", "--screen", 6, "--candidates", 1, "--json"
    mouse, window = cli("change", *corpus, *options).rows
    assert (mouse["word"], mouse["changed"], mouse["uses"]["2000s"]) == ("mouse", True, 12)
    assert mouse["q"] == pytest.approx(2 * mouse["p"], rel=0.01)
    assert (window["change"], window["reason"].startswith("no candidate")) == (None, True)


@pytest.mark.parametrize("by", ["period", "year --groups 1950"])
def test_the_plane_loses_the_tool_and_gains_the_aircraft(cli, inputs, by):
    done = cli("change", inputs / "answers/periods.tsv", "--by", *by.split(), "--json")
    said = {s["trend"]: s for s in done.rows[0]["senses"]}
    before, after = ["pre-war", "post-war"] if by == "period" else ["before 1950", "from 1950"]
    assert (said["lost"]["shares"][after], said["gained"]["shares"][after]) == (0, 1)
    assert done.rows[0]["between"] == [before, after]
    assert ("n.d." in done.err, "1 row: no year" in done.err) == (by != "period",) * 2


def test_without_a_direction_nothing_is_gained(sense_space):
    rows = [
        {"word": "mouse", "genre": genre, "context": f"{text} {time}."}
        for genre, texts in {"tales": OLD, "manuals": NEW}.items()
        for text, time in product(texts, TIMES[:2])
    ]
    found = polysem.Changes(rows, "genre", model=sense_space)
    [mouse], [row] = found, found.rows
    assert (mouse.gained, mouse.lost, "gained" in row) == ([], [], False)
    assert {sense.trend for sense in mouse.senses} == {"more in tales", "more in manuals"}
    assert mouse.more_in["tales"] == [row["more_in_tales"]]
    [ordered] = polysem.Changes(rows, "genre", groups="tales,manuals", model=sense_space)
    assert (ordered.lost, ordered.gained) == (mouse.more_in["tales"], mouse.more_in["manuals"])


def test_old_spelling_and_capitals_are_no_change(cli, sense_space):
    texts = [
        f"{who} {did} хлеб {when}."
        for who, did, when in product(
            ["Он", "Дед"], ["ел", "резал", "купил"], ["за обедом", "в лесу"]
        )
    ]
    old = [
        text.replace("хлеб", "ХЛѢБЪ").replace("лесу", "лѣсу").replace("Он ", "Онъ ")
        for text in texts
    ]
    rows = [
        {"context": text, "age": age}
        for age, part in [("a", texts[::2]), ("b", texts[1::2])]
        for text in part
    ]
    mixed = [
        row | {"context": old[texts.index(row["context"])]} if row["age"] == "a" else row
        for row in rows
    ]
    [plain], [spelt] = (
        polysem.Changes(part, "age", "хлеб", language="ru", model=sense_space)
        for part in (rows, mixed)
    )
    assert (spelt.change, spelt.distance, spelt.p) == (plain.change, plain.distance, plain.p)


def test_dwug_s_own_file(cli, inputs):
    [row] = cli("change", inputs / "uses-dwug.csv", "--by", "grouping", "--json").rows
    assert (row["word"], row["change"] > row["shuffled"], row["unit"]) == ("замок", True, "uses")


def test_a_dictionary_gives_the_senses(cli, corpus):
    Path("d.csv").write_text("word,sense,definition\nmouse,animal,a small furry rodent\n")
    [row] = cli("change", *corpus, "--words", "mouse", "--dictionary", "d.csv", "--json").rows
    assert [(s["sense"], s["trend"], s["is_new"]) for s in row["senses"]][:2] == [
        ("animal", "lost", False),
        ("new1", "gained", True),
    ]


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("--by genre", "no such column"),
        ("--by folder --groups 1900s", "two groups or more"),
        ("--by folder --words none.txt", "no such file"),
        ("--by folder --fdr 5", "between 0 and 1"),
        ("--by folder --screen 5", "need --discover"),
        ("--by folder --grain medium", "coarse or fine"),
        ("--by folder -o a.csv --senses a.csv", "a place of their own"),
        ("--by folder --uses 9999", "lower --uses"),
        ("--by folder -o texts/1900s/0.txt", "would be lost"),
    ],
)
def test_errors_name_the_cause(cli, corpus, options, cause):
    done = cli("change", "texts", *options.split())
    assert (done.status, cause in done.err) == (1, True)


def test_score_change_by_hand(cli):
    """The ranks differ by 0, 1, 1 and 0, so rho is 1 - 6 * 2 / 60."""
    Path("gold.txt").write_text("a_nn\t0.1\nb_nn\t0.2\nc_vb\t0.3\nd_nn\t0.4\ne_nn\t1\n")
    Path("mine.csv").write_text("Word;Change;p\nd;9;0\nb;3,5;0\nc;2;0\na;1;0\ne;;\n")
    done = cli("score", "change", "gold.txt", "mine.csv")
    assert (done.out.split(), "1 word: no score in mine.csv (e)" in done.err) == (
        ["words", "4", "spearman", "0.800"],
        True,
    )


@pytest.mark.parametrize("width", [1280, 390])
def test_the_report_in_a_browser(cli, corpus, browser, width):
    Path("texts/2000s/x.txt").write_text("<img src=x onerror=alert(1)> is a wireless mouse.")
    cli("change", *corpus, "--words", "mouse,window,<b>", "--report", "page.html")
    page = browser.new_page(viewport={"width": width, "height": 800})
    page.set_content(Path("page.html").read_text())
    assert (page.locator(".ranked").count(), page.locator("img").count()) == (2, 0)
    assert page.locator(".ranked[open] .group b").all_inner_texts() == ["до 1840", "1900s", "2000s"]
    assert ".txt, line " in page.inner_text(".ranked[open] .examples")
    assert "<b>: too few uses" in page.inner_text("main")
    assert page.evaluate("document.documentElement.scrollWidth") <= width


@pytest.mark.slow
def test_two_random_halves_of_real_books_flag_next_to_nothing(cli, real):
    books = sorted((real("classics") / "ruslit").iterdir(), key=lambda file: file.stat().st_size)[
        :120
    ]
    Path("books").mkdir()
    for book in books:
        Path("books", book.name).write_bytes(book.read_bytes())
    halves = pd.DataFrame({"file": [book.name for book in books]}).sample(frac=1, random_state=0)
    halves.assign(half=["a", "b"] * 60).to_csv("books/metadata.csv", index=False)
    rows = cli("change", "books", "--by", "half", "--top", 30, "--uses", 25, "--json").rows
    assert len(rows) == 30
    assert sum(row["changed"] for row in rows) <= 1
