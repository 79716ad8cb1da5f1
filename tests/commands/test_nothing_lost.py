"""No output replaces what the user could lose, and typed labels stay."""

import csv
import json
import os
from pathlib import Path

import pytest
from openpyxl import Workbook, load_workbook

from polysem.model.head import Head

CRANE = [
    "Из крана на кухне капала горячая вода.",
    "Открой кран и налей в чайник холодной воды.",
    "Сантехник починил кран и трубу под раковиной в ванной.",
    "Башенный кран поднял бетонную плиту на стройке.",
    "Портовые краны грузили контейнеры на баржу.",
    "Стрела подъёмного крана опустила груз на стройплощадку.",
]


def labelled(labels, name="in.csv", title=""):
    rows = (f"кран;{text};{label}\n" for text, label in zip(CRANE, labels, strict=False))
    Path(name).write_text(f"{title}word;context;predict_sense_id\n{''.join(rows)}")
    return name


def column(name, path="in.csv"):
    lines = Path(path).read_text("utf-8-sig").splitlines()
    return [row[name] for row in csv.DictReader(lines, delimiter=";")]


def workbook(name, change):
    book = Workbook()
    for row in [["word", "context"], *(["кран", text] for text in CRANE)]:
        book.active.append(row)
    change(book)
    book.save(name)


@pytest.mark.parametrize(
    "command",
    [
        "induce sheets.xlsx -o sheets.xlsx",
        "induce formula.xlsx -o formula.xlsx",
        "induce titled.csv -o titled.csv",
        "induce in.csv --inventory s.json -o s.json",
        "induce in.csv -o s.json",
        "induce texts --word кран -o texts/a.txt",
        "induce texts --word кран --report texts/page.html",
        "induce texts --word кран --metadata in.csv -o in.csv",
        "induce texts/a.txt --word кран -o linked.txt",
        "inventory fewer.csv -o s.json",
        "disambiguate texts -o texts/a.txt",
        "disambiguate in.csv -o in.csv",
        "disambiguate bank --json -o s.json",
        "compare pairs.txt -o pairs.txt",
    ],
)
def test_an_output_never_replaces_work(cli, command):
    Path("texts").mkdir()
    for name in ("texts/a.txt", "texts/page.html"):
        Path(name).write_text(CRANE[0])
    os.link("texts/a.txt", "linked.txt")
    Path("pairs.txt").write_text("bank\tN\t1-1\tThe bank .\tA bank .\n")
    workbook("sheets.xlsx", lambda book: book.create_sheet().append(["notes"]))
    workbook("formula.xlsx", lambda book: book.active.cell(2, 3, "=1+1"))
    labelled("aab", "titled.csv", "My sample\n")
    labelled("a", "fewer.csv")
    assert cli("inventory", labelled("aab"), "-o", "s.json").status == 0
    before = {path: path.read_bytes() for path in Path().rglob("*.*")}
    done = cli(*command.split())
    assert (done.status, "would be lost" in done.err, "model:" in done.err) == (1, True, False)
    assert {path: path.read_bytes() for path in Path().rglob("*.*")} == before


def test_the_place_is_checked_before_the_work(cli):
    done = cli("induce", labelled("aa"), "-o", "in.csv/out.csv")
    assert done.err.endswith("in.csv is a file\n") and "model:" not in done.err


def test_a_file_is_replaced_where_all_survives(cli):
    workbook("plain.xlsx", lambda book: None)
    assert cli("induce", "plain.xlsx", "-o", "plain.xlsx").status == 0
    assert [row[1] for row in load_workbook("plain.xlsx").active.values][1:] == CRANE
    for inputs in ([labelled("ab")], [labelled("abb")], ["s.json", labelled("c", "more.csv")]):
        assert cli("inventory", *inputs, "-o", "s.json").status == 0
    examples = json.loads(Path("s.json").read_text())["words"]["кран"]
    assert sorted(example["sense"] for example in examples) == ["b", "b", "c"]


@pytest.mark.parametrize(
    ("typed", "options", "expected"),
    [
        ("tap,,,crane,,", [], "tap,tap,tap,crane,crane,crane"),
        ("tap,TAP ,crane,crane,crane,none", [], "tap,TAP ,crane,crane,crane,none"),
        ("tap,1,1,2,2,2", ["--clusters", 2], "tap,tap,tap,1,1,1"),
        ("7,,,,1.0,", ["--keep-labels"], "7,7,7,1,1.0,1"),
        (",,,1,1,", ["--keep-labels", "--clusters", 2], "2,2,2,1,1,1"),
    ],
)
def test_labels_hold_their_rows_and_guide_the_others(cli, typed, options, expected):
    assert cli("induce", labelled(typed.split(",")), "-o", "in.csv", *options).status == 0
    assert column("predict_sense_id") == expected.split(",")


def test_numbers_move_aside_each_time(cli):
    cli("induce", labelled("987654"), "-o", "in.csv", "--clusters", 1)
    assert (column("predict_sense_id"), column("previous_sense_id")) == ([*"111111"], [*"987654"])
    cli("induce", "in.csv", "-o", "in.csv", "--clusters", 2)
    assert column("previous_sense_id") + column("previous_sense_id_2") == [*"111111987654"]
    assert "has 3 senses" in cli("induce", labelled("abc"), "--clusters", 2).err


def test_an_inventory_yields_to_the_table_s_names(cli):
    cli("inventory", labelled("aaabbb"), "-o", "s.json")
    cli("induce", labelled(["mine", 4]), "--inventory", "s.json", "-o", "in.csv")
    assert (column("predict_sense_id"), column("previous_sense_id")) == (["mine", "a"], ["", "4"])


def test_contexts_are_encoded_once_also_after_an_interruption(cli, monkeypatch):
    monkeypatch.setattr("polysem.model.head.BATCH_USES", 2)
    encode, batches = Head.encode, []

    def interrupted(self, uses, **options):
        batches.append({use.text for use in uses})
        if len(batches) == 2:
            raise KeyboardInterrupt
        return encode(self, uses, **options)

    monkeypatch.setattr(Head, "encode", interrupted)
    Path("in.tsv").write_text("context\n" + "".join(f"Вот. {text}\n" for text in CRANE))
    assert cli("induce", "in.tsv", "--word", "кран", "-o", "out.tsv").status == 130
    first = cli("induce", "in.tsv", "--word", "кран").out
    assert cli("induce", "in.tsv", "--word", "кран", "--clusters", 3).status == 0
    assert cli("induce", "in.tsv", "--word", "кран").out == first
    assert batches == [{f"Вот. {text}" for text in CRANE[n : n + 2]} for n in (0, 2, 2, 4)]
