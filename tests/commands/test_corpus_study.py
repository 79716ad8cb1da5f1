"""From a folder of texts to shares, a report and an inventory."""

import csv
import io
import json
import zipfile
from pathlib import Path

import pytest

CASTLE = [
    "Старинный замок стоял на холме, окружённый рвом и крепостной стеной.",
    "Рыцари вернулись в замок герцога после долгой осады.",
    "В башнях средневекового замка жили король и его свита.",
    "Туристы осматривали руины замков и дворцов на берегу Рейна.",
]
LOCK = [
    "Он вставил ключ в замок и дважды повернул его.",
    "На двери сарая висел ржавый замок, а ключа не было.",
    "Слесарь врезал в дверь новый замок <img src=x onerror=alert(1)></script>.",
    "Вор открыл замок отмычкой и вошёл в квартиру.",
]


def table(text):
    return list(csv.DictReader(io.StringIO(text), delimiter="\t"))


@pytest.fixture
def corpus(cli):
    for folder, texts in {"old": CASTLE, "new": LOCK}.items():
        Path("texts", folder).mkdir(parents=True)
        for number, text in enumerate(texts):
            Path("texts", folder, f"{number}.txt").write_text(text)
    return "texts"


def test_every_form_is_found_with_its_file_and_offsets(cli):
    texts = {
        "a.txt": "Нет ядер.\r\n\r\nЯ́дра летят, ядрёный квас.",
        "in.zip/b.txt": "С ЯДРОМ ореха.",
    }
    Path("texts").mkdir()
    Path("texts/a.txt").write_bytes(texts["a.txt"].encode("utf-16"))
    with zipfile.ZipFile("texts/in.zip", "w") as archive:
        archive.writestr("b.txt", texts["in.zip/b.txt"])
    Path("texts/broken.zip").write_text("no archive")
    done = cli("induce", "texts", "--word", "ядро", "--method", "tfidf")
    found = [texts[row["file"]][int(row["start"]) : int(row["end"])] for row in table(done.out)]
    assert found == ["ядер", "Я́дра", "ЯДРОМ"]
    assert "broken.zip" in done.err


def test_fb2_books_bring_their_metadata(cli, inputs):
    Path("texts").mkdir()
    with zipfile.ZipFile("texts/book.fb2.zip", "w") as archive:
        archive.write(inputs / "chekhov-student.fb2", "student.fb2")
    rows = table(cli("induce", "texts", "--word", "костёр", "--by", "author").out)
    assert {"костер", "костра"} <= {row["form"].lower().replace("ё", "е") for row in rows}
    assert all("Чехов" in row["author"] for row in rows)


def test_shares_by_folder_and_by_a_metadata_column(cli, corpus):
    assert (
        "new  1: 4 (100%), 2: 0 (0%)"
        in cli("induce", corpus, "--word", "замок", "--by", "folder").err
    )
    rows = (f"{f}/{n}.txt;{year}\n" for f, year in [("old", 1850), ("new", 1990)] for n in range(4))
    Path("texts/metadata.csv").write_text("Список\n\nFile;Year\n" + "".join(rows))
    done = cli("induce", corpus, "--word", "замок", "--by", "year")
    assert "1850  1: 0 (0%), 2: 4 (100%)" in done.err
    assert "over texts, Cramér's V = 1.00" in done.err


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ([], "--word"),
        (["--word", "ядро"], "no form of 'ядро'"),
        (["--word", "замок", "--by", "genre"], "no such column"),
        (["--word", "замок", "--report", "page.pdf"], ".html"),
        (["--word", "замок", "--inventory", "texts/old/0.txt"], "is no inventory"),
    ],
)
def test_errors_name_the_cause(cli, corpus, options, cause):
    done = cli("induce", corpus, *options)
    assert (done.status, done.out, cause in done.err) == (1, "", True)


def test_corrections_win_and_a_strange_use_fits_no_sense(cli):
    labels = ["castle"] * 4 + ["Lock", "lock", "lock", "castle"]
    rows = [f"замок\t{text}\t{sense}\n" for text, sense in zip(CASTLE + LOCK, labels, strict=True)]
    Path("fixed.tsv").write_text("word\tcontext\tpredict_sense_id\n" + "".join(rows))
    assert "castle (5), Lock (3)" in cli("inventory", "fixed.tsv", "-o", "senses.json").err
    assert json.loads(Path("senses.json").read_text())["format"] == 1
    new = [LOCK[3].upper(), "Граф жил в своём замке на горе.", "Он запер дверь на замок.", "Дождь."]
    Path("new.tsv").write_text("context\n" + "\n".join(new))
    rows = table(cli("induce", "new.tsv", "--word", "замок", "--inventory", "senses.json").out)
    assert [row["predict_sense_id"] for row in rows] == ["castle", "castle", "Lock", "none"]

    keys = ["Он открыл дверь ключом.", "Я потерял ключи от квартиры.", "Ключ застрял в замке."]
    Path("keys.tsv").write_text(
        "context\tpredict_sense_id\n" + "".join(f"{text}\tkey\n" for text in keys)
    )
    cli("inventory", "keys.tsv", "--word", "ключ", "-o", "keys.json")
    Path("new.tsv").write_text("context\nРазговор шёл в дружеском ключе.\n")
    [row] = table(cli("induce", "new.tsv", "--inventory", "keys.json").out)
    assert (row["predict_sense_id"], row["polysem_flag"]) == ("none", "no_fit")


@pytest.mark.parametrize("width", [1280, 375])
def test_the_report_in_a_browser(cli, corpus, browser, width):
    options = ["--by", "folder", "--method", "head_combined", "--report", "page.html"]
    assert cli("induce", corpus, "--word", "замок", *options).status == 0
    page, trouble = browser.new_page(viewport={"width": width, "height": 800}), []
    for event in ("pageerror", "dialog", "console", "request"):
        page.on(event, trouble.append)
    page.set_content(Path("page.html").read_text())
    counts = {part: page.locator(part).count() for part in (".card", "circle", ".line", "img")}
    assert counts == {".card": 2, "circle": 8, ".line": 8, "img": 0}
    assert "per million" in page.inner_text(".shares")
    assert page.evaluate("document.documentElement.scrollWidth") <= width
    page.fill(".query", "ONERROR")
    assert "<img src=x onerror=alert(1)></script>" in page.inner_text(".lines")
    assert page.inner_text(".count") == "1 of 8"
    page.check(".attention")
    assert page.locator(".line .shade").count() > 5
    page.locator("circle").first.dispatch_event("click")
    assert "замок" in page.inner_text(".picked")
    assert trouble == []
