"""What a person takes away from a study: cells of plain text, a table of senses, and figures."""

import csv
import io
import json
from pathlib import Path

import pytest
from defusedxml import ElementTree

USES = [
    ("03/02/2020", "The mouse ate the cheese in the barn."),
    ("03/02/2020", "A cat caught a grey mouse in the field."),
    ("01/03/2020", "Click the left button of the mouse."),
    ("01/03/2020", "Plug the wireless mouse into the computer."),
    ("n.d.", "Move the cursor with the mouse."),
]
ENTRY = """word,sense,definition
mouse,rodent,a small rodent
mouse,device,a computer's pointing device
"""
BY_DATE = ["--dictionary", "entry.csv", "--by", "date", "--date-order", "day"]


def table(text):
    return list(csv.DictReader(io.StringIO(text), delimiter="\t"))


@pytest.fixture
def uses(cli):
    rows = ({"word": "mouse", "date": d, "context": text, "tags": ["a", 1]} for d, text in USES)
    Path("uses.jsonl").write_text("\n".join(map(json.dumps, rows)))
    Path("entry.csv").write_text(ENTRY)
    return "uses.jsonl"


def test_a_table_of_senses_and_figures(cli, uses):
    places = ["-o", "out.tsv", "--senses", "senses.tsv", "--figures", "figures"]
    done = cli("induce", uses, *BY_DATE, *places, "--report", "page.html")
    for told in (done.err, Path("page.html").read_text()):
        assert "left out 1 date: a date that cannot be read (row 5: n.d.)" in told
    rodent, device = table(Path("senses.tsv").read_text())
    assert (rodent["name"], rodent["count"], rodent["share"]) == ("a small rodent", "2", "0.4")
    assert {*rodent["examples"].split(" | ")} == {text for _, text in USES[:2]}
    shares = [(name, value) for name, value in device.items() if name.startswith("share_")]
    assert shares[:2] == [("share_03/02/2020", "0.0"), ("share_01/03/2020", "1.0")]
    assert sorted(path.name for path in Path("figures").iterdir()) == [
        *["mouse-map.svg", "mouse-shares.svg"]
    ]
    assert (
        "rodent: a small rodent" in ElementTree.parse("figures/mouse-map.svg").getroot().itertext()
    )
    first = table(Path("out.tsv").read_text())[0]
    assert first["alternatives"].startswith("device (0.")
    assert json.loads(first["tags"]) == ["a", 1]


def test_json_keeps_the_nested_form(cli, uses):
    first = json.loads(cli("induce", uses, *BY_DATE, "--json").out.splitlines()[0])
    assert (first["alternatives"][0]["sense_key"], first["tags"]) == ("device", ["a", 1])


def test_the_alternatives_of_an_answer_are_plain_text(cli, uses):
    [row] = table(
        cli("disambiguate", USES[0][1], "--dictionary", "entry.csv", "--word", "mouse").out
    )
    key, score, gloss = row["alternatives"].split(" ", 2)
    assert (key, gloss) == ("device", "a computer's pointing device")
    assert float(score.strip("()")) < 0.5


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["--by", "date"], "--date-order day"),
        (["--senses", "uses.jsonl"], "is an input"),
        (["--senses", "a.tsv", "-o", "a.tsv"], "a place of their own"),
        (["--figures", "entry.csv"], "entry.csv is a file"),
        (["--figures", "f", "--figure-format", "gif"], "svg or png"),
        (["--json", "-o", "a.csv"], "end it in .jsonl"),
    ],
)
def test_errors_come_before_the_work(cli, uses, options, cause):
    done = cli("induce", uses, *options)
    assert (done.status, done.out, cause in done.err) == (1, "", True)
