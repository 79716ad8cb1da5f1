"""`polysem audit`, on texts whose senses are known."""

import csv
import shlex
from pathlib import Path

import pytest

import polysem
from polysem.audit.examples import good_examples

ANIMAL = [
    "A grey mouse nibbled the cheese in the pantry.",
    "The cat chased a mouse across the barn.",
    "The owl caught a mouse in the field at night.",
    "A hungry mouse gnawed a hole in the sack of grain.",
    "The little mouse hid in its nest under the floor.",
]
DEVICE = [
    "She clicked the mouse twice to open the file.",
    "He plugged a wireless mouse into the laptop.",
    "The mouse moves the cursor on the screen.",
    "Drag the icon with the mouse to the folder.",
    "My computer came with a keyboard and a mouse.",
]
BANK = [
    "She deposited her salary in the bank on Friday.",
    "The bank refused to give him a loan.",
    "He opened a savings account at the bank.",
    "The bank raised its interest rates again.",
    "The bank charges a fee for every transfer of money.",
]
BREAD = [f"They baked fresh bread on day {n} of the fair." for n in range(10)]
SENSES = """word,id,definition
bank,money,a financial institution that keeps money and gives loans
bank,river,the sloping land beside a river
mouse,animal,a small rodent with a long tail
owl,bird,a nocturnal bird of prey
in,unit,an inch
zebra,animal,a striped African horse
"""


@pytest.fixture
def texts(tmp_path, sense_space):
    (folder := tmp_path / "Ann's texts").mkdir()
    for n in range(5):
        lines = ANIMAL[n], DEVICE[n], BANK[n], *BREAD[n::5]
        (folder / f"<b>{n}.txt").write_text(" ".join(lines))
    (tmp_path / "senses.csv").write_text(SENSES)
    return folder


def test_it_finds_each_kind_of_fault(cli, texts):
    done = cli("audit", texts.name, "--dictionary", "senses.csv", "--json", "--report", "a.html")
    rows = {row["word"]: row for row in done.rows}
    assert list(rows)[:2] == ["mouse", "bank"]
    [new] = rows["mouse"]["findings"]
    assert new["kind"] == "new sense"
    assert {e["left"] + e["form"] + e["right"] for e in new["examples"]} <= {*DEVICE}
    assert len({e["source"] for e in new["examples"]}) == 3
    assert [found["sense"] for found in rows["bank"]["findings"]] == ["river"]
    assert (rows["bread"]["reason"], rows["bread"]["found"]) == ("no entry", 10)
    assert (rows["owl"]["reason"], rows["zebra"]["reason"]) == ("too few uses", "no use found")
    assert rows["in"]["reason"] == "a function word"
    assert "left out 1 word: no use found (zebra)" in done.err
    command = ["polysem", "serve", texts.name, "--dictionary", "senses.csv", "--word", "mouse"]
    assert shlex.split(rows["mouse"]["workbench"]) == command
    page = Path("a.html").read_text()
    assert "&lt;b&gt;0.txt" in page and "<b>0.txt" not in page and "polysem serve" in page


def test_a_table_has_plain_cells_and_a_rerun_encodes_nothing(cli, texts, monkeypatch):
    command = "audit", texts.name, "--dictionary", "senses.csv", "--words", "bank", "-o"
    assert cli(*command, "first.csv").status == 0
    monkeypatch.setattr("polysem.model.head.Head.encode", None)
    assert cli(*command, "second.csv").status == 0
    assert Path("first.csv").read_text() == Path("second.csv").read_text()
    [row] = csv.DictReader(Path("first.csv").read_text(encoding="utf-8-sig").splitlines())
    assert row["no_clear_use"] + row["not_attested"] == "the sloping land beside a river"


def test_rows_are_audited_too(texts, sense_space):
    rows = [{"word": "mouse", "context": text} for text in ANIMAL + DEVICE]
    rows += [{"word": "bread", "context": text} for text in BREAD]
    audit = polysem.Audit(rows, texts.with_name("senses.csv"), model=sense_space)
    mouse, bread = audit
    assert (mouse.unlisted, mouse.workbench, bread.reason) == (5, None, "no entry")
    assert audit.account.used("row") == 20


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ([], "--dictionary"),
        (["--dictionary", "senses.csv", "-o", "senses.csv"], "senses.csv"),
        (["--dictionary", "senses.csv", "--words", "zebra"], "no use of an entry"),
    ],
)
def test_bad_input_is_named(cli, texts, options, cause):
    done = cli("audit", texts.name, *options)
    assert done.status == 1 and cause in done.err
    assert Path("senses.csv").read_text() == SENSES


def test_good_examples_are_whole_unlike_and_of_several_sources():
    sentences = [
        "and then the mouse ran off to",
        "A mouse!",
        "The cat chased a mouse across the barn.",
        "The cat chased a mouse across the yard.",
        "An owl will eat any mouse it sees.",
        "One mouse gnawed a hole in our sack.",
        "Her mouse lives in an old cage.",
    ]
    merits = {n: 1 - n / 10 for n in range(7)}
    assert good_examples(dict(enumerate(sentences)), merits, "abcdcef") == [2, 5, 6]
