"""The workbench and the report, in a browser."""

from pathlib import Path

import pytest
from playwright.sync_api import expect

import polysem

expect.set_options(timeout=60_000)

# The lowest contrast of any text that is shown, by WCAG's formula
CONTRAST = """() => {
  const canvas = document.createElement("canvas").getContext("2d", {willReadFrequently: true});
  const light = (colours) => {
    for (const colour of colours) { canvas.fillStyle = colour; canvas.fillRect(0, 0, 1, 1); }
    const [r, g, b] = [...canvas.getImageData(0, 0, 1, 1).data].map((x) => x / 255)
      .map((x) => x <= 0.04045 ? x / 12.92 : ((x + 0.055) / 1.055) ** 2.4);
    return 0.2126 * r + 0.7152 * g + 0.0722 * b + 0.05;
  };
  const behind = (node) =>
    node ? [...behind(node.parentElement), getComputedStyle(node).backgroundColor] : [];
  const hasText = (node) => [...node.childNodes].some((n) => n.nodeType === 3 && n.data.trim());
  return Math.min(...[...document.querySelectorAll("main *")]
    .filter((node) => hasText(node) && node.checkVisibility())
    .map((node) => light(behind(node)) / light([...behind(node), getComputedStyle(node).color]))
    .map((ratio) => Math.max(ratio, 1 / ratio)));
}"""


@pytest.fixture
def open_page(browser):
    trouble, pages = [], []

    def opened(address, width=1280, scheme="light"):
        pages.append(
            page := browser.new_page(viewport={"width": width, "height": 900}, color_scheme=scheme)
        )
        for event in ("pageerror", "dialog"):
            page.on(event, trouble.append)
        page.on(
            "request",
            lambda request: (
                request.url.startswith(address.split("?")[0]) or trouble.append(request.url)
            ),
        )
        page.goto(address)
        return page

    yield opened
    for page in pages:
        page.close()
    assert trouble == []


def look_up(page, word="bank"):
    page.fill("#look input", word)
    page.press("#look input", "Enter")
    expect(page.locator(".line")).to_have_count(8)


def keyword_edges(page, side):
    script = f"all => all.map(node => Math.round(node.getBoundingClientRect().{side}))"
    return set(page.eval_on_selector_all(".line .text mark", script))


def exported(page, name):
    with page.expect_download() as download:
        page.get_by_role("button", name=name).click()
    return download.value


def drop(page, files):
    """On the header, which is beside the drop zone."""
    script = """(files) => {
      const dataTransfer = new DataTransfer();
      for (const name in files) dataTransfer.items.add(new File([files[name]], name));
      const event = new DragEvent("drop", {dataTransfer, bubbles: true, cancelable: true});
      document.querySelector("header").dispatchEvent(event);
    }"""
    page.evaluate(script, files)


def test_correcting_by_keyboard_and_mouse(serve, books, open_page):
    with serve(source=books) as client:
        page = open_page(f"{client.address}&word=bank")
        lines, title = page.locator(".line"), page.locator("#title")
        expect(lines).to_have_count(8)
        assert len(keyword_edges(page, "left")) == 1
        for order, first in [("left", "savings in a bank"), ("right", "in May"), ("text", "rates")]:
            page.select_option(".order", order)
            expect(lines.first).to_contain_text(first)
        lines.first.locator(".open").click()
        expect(page.locator(".passage")).to_contain_text("A title.")

        # Typed text is saved by a slow click elsewhere, which acts too; a double click acts once.
        page.fill(".card[data-sense='1'] .name", "<i>money</i>")
        page.click("#moves >> text=Sense 2", delay=200)
        expect(lines.first.locator(".label")).to_have_text("Sense 2yours")
        page.keyboard.press("z")
        expect(lines.first.locator(".label")).to_have_text("<i>money</i>")
        page.keyboard.press("y")
        expect(title).to_contain_text("1 checked")
        page.dblclick("#moves >> text=Confirm")
        expect(title).to_contain_text("2 checked")
        expect(page.locator(".line.current")).to_contain_text("refused him")

        # Ticked lines that are filtered out of view stay as they are.
        for place in (2, 3):
            lines.nth(place).locator("input").check()
        page.fill(".query", "reeds")
        lines.first.locator(".text").click()
        page.keyboard.press("0")
        expect(lines.locator(".label")).to_have_text(["No senseyours"])
        page.fill(".query", "")
        lines.nth(3).locator(".dot").drag_to(page.locator(".card[data-sense='2'] .named"))
        expect(title).to_contain_text("4 checked")
        page.select_option(".of-source", "city/2.txt")
        expect(lines.locator(".tag")).to_have_text([""])

        page.click("#grouping summary")
        page.select_option("#by", "folder")
        expect(page.locator(".group")).to_have_count(2)
        page.reload()
        expect(page.locator(".group")).to_have_count(2)
        page.click("#export summary")
        table = exported(page, "Table as TSV")
        assert "\t<i>money</i>\t" in Path(table.path()).read_text()
        assert table.suggested_filename == "bank-table.tsv"
        assert page.locator("main img, main i:not(.sense)").count() == 0


def test_a_project_grows_and_shrinks(serve, books, open_page):
    with serve(source=books) as client:
        page = open_page(client.address)
        look_up(page)
        page.locator(".line", has_text="Willows").locator(".text").click()
        page.keyboard.press("Enter")
        drop(page, {"new.txt": "The bank charges a fee.", "photo.png": "\0\0"})
        expect(page.locator("#problem")).to_contain_text("Not taken: photo.png")
        expect(page.locator(".line", has_text="charges").locator(".tag")).to_have_text("new")

        page.click("nav >> text=Project")
        expect(page.locator("#words")).to_contain_text("9 uses 1 new")
        page.locator("#texts tr", has_text="country/3.txt").get_by_text("Remove").click()
        page.click("dialog >> text=Remove the text")
        expect(page.locator("#words")).to_contain_text("1 correction without a passage")
        page.click("#words >> text=bank")
        page.click("#lost summary")
        expect(page.locator("#lost")).to_contain_text("Willows line the bank")
        page.click("nav >> text=Project")
        page.click("text=Put back")
        expect(page.locator("#words")).to_contain_text("1 checked by you")
        page.click("#words >> text=Remove")
        page.click("dialog >> text=Remove the word")
        expect(page.locator("#words tr")).to_have_count(0)


def test_the_secret_leaves_the_address_and_is_in_no_cookie(serve, tmp_path, open_page):
    with serve(store=tmp_path, token="a+b") as client:
        page = open_page(client.address.split("?")[0])
        expect(page.locator("#problem")).to_contain_text("needs the secret")
        page.goto(client.address)
        page.reload()
        expect(page.locator("#source")).to_have_text("model: default")
        assert ("token" in page.url, page.context.cookies()) == (False, [])


def test_it_fits_and_has_contrast(serve, books, open_page):
    with serve(source=books) as client:
        page = open_page(f"{client.address}#word=bank&by=folder")
        expect(page.locator(".group")).to_have_count(2)
        page.fill(".query", "ban")
        for width, scheme in [(1280, "light"), (390, "dark")]:
            page.set_viewport_size({"width": width, "height": 500})
            page.emulate_media(color_scheme=scheme)
            for tab in ("Project", "Senses"):
                page.click(f"nav >> text={tab}")
                assert page.evaluate("document.documentElement.scrollWidth") <= width
                assert page.evaluate(CONTRAST) >= 4.5

        page.set_viewport_size({"width": 1280, "height": 500})
        (line := page.locator(".line").last).locator(".text").click()
        text, top = line.locator(".text").inner_text(), line.bounding_box()["y"]
        page.keyboard.press("n")
        expect(page.locator(".card")).to_have_count(3)
        assert line.locator(".text").inner_text() == text
        assert line.bounding_box()["y"] == pytest.approx(top, abs=2)
        expect(page.locator(".card").first).to_be_in_viewport()


TEXTS = [
    "The bank lends money.",
    "My bank wants a fee.",
    "Banks give loans.",
    "I owe the bank.",
    "We fished from the river bank.",
    "Reeds line the bank.",
    "A muddy bank.",
    "The far bank of the Nile.",
]
ROWS = "".join(f"bank,{2000 - 100 * (n > 3)},{text}\n" for n, text in enumerate(TEXTS))


@pytest.mark.slow
def test_a_dropped_table_in_two_tabs(serve, tmp_path, open_page):
    with serve(store=tmp_path / "store") as client:
        first = open_page(client.address)
        expect(first.locator("#source")).to_have_text("model: default")
        drop(first, {"uses.csv": f"item,year,what was said\n{ROWS}"})
        first.select_option("dialog [name=text_column]", "what was said")
        first.select_option("dialog [name=word_column]", "item")
        first.click("text=Read the table")
        first.select_option(".order", "date")
        expect(first.locator(".line").first).to_contain_text("We fished")

        second = open_page(f"{client.address}&word=bank")
        expect(second.locator(".line")).to_have_count(8)
        first.locator(".line", has_text="Nile").locator(".text").click()
        first.keyboard.press("l")
        expect(first.locator(".line").first).to_contain_text("Nile")
        first.keyboard.press("Enter")
        expect(first.locator("#title")).to_contain_text("1 checked")
        second.select_option(".card[data-sense='2'] [name=merge]", "1")
        expect(second.locator("#problem")).to_contain_text("edited elsewhere")
        expect(second.locator(".card")).to_have_count(2)
        expect(second.locator("#title")).to_contain_text("1 checked")

        first.click("nav >> text=Project")
        exported(first, "Table as TSV").save_as(table := tmp_path / "out.tsv")
        rows = [line.split("\t") for line in table.read_text().splitlines()]
        rows[1][rows[0].index("predict_sense_id")] = "lender"
        table.write_text("".join("\t".join(row) + "\n" for row in rows))
        first.set_input_files("#corrections", table)
        expect(first.locator("#words")).to_contain_text("2 checked by you")
        expect(first.locator("#words")).to_contain_text("lender")

        drop(first, {"other.csv": "word,context\nmouse,A mouse ran.\ncat,A cat sat.\n"})
        first.click("dialog >> text=Start a new project")
        expect(first.locator("#unopened button")).to_have_text(["mouse", "cat"])
        second.click("#add")
        expect(second.locator("#changed")).to_contain_text("Another tab has opened other.csv")


@pytest.mark.slow
def test_the_other_tools_on_a_phone(serve, tmp_path, open_page):
    (tmp_path / "uses.csv").write_text(f"word,year,context\n{ROWS}")
    with serve(source=tmp_path / "uses.csv", store=tmp_path / "store") as client:
        page = open_page(f"{client.address}&word=bank", 390)
        page.fill(".card[data-sense='1'] .name", "my own name")
        page.click("nav >> text=Change")
        page.select_option("#change [name=by]", "year")
        page.click("#change .main")
        expect(page.locator(".ranked")).to_contain_text("2000 · row")
        expect(page.locator(".ranked")).to_contain_text("my own name")
        assert "bank" in Path(exported(page, "Ranking as TSV").path()).read_text()
        page.fill("#change [name=words]", "river")
        expect(page.locator("#change .is-old")).to_be_visible()

        page.click("nav >> text=Text")
        english = "🙂 The geese flew south." + "\nIt is so." * 30
        page.fill("#text textarea", f"{english}\n\nСтарый замок стоял на высокой горе.")
        page.click("#text .main")
        for word, meaning in [("замок", "замок"), ("geese", "goose.n.01")]:
            page.click(f"#tagged span >> text={word}")
            expect(page.locator("#meaning")).to_contain_text(meaning)
            expect(page.locator("#meaning")).to_be_in_viewport(ratio=0.99)
        page.fill("#text textarea", "Another text.")
        expect(page.locator("#text .is-old")).to_be_visible()

        page.click("nav >> text=Compare")
        for name, value in {"first": TEXTS[0], "second": TEXTS[4], "word": "bank"}.items():
            page.fill(f"#compare [name={name}]", value)
        page.click("#compare .main")
        expect(page.locator("#verdict")).to_contain_text("Different senses")
        page.fill("#compare [name=word]", "river")
        expect(page.locator("#compare .is-old")).to_be_visible()


@pytest.mark.slow
def test_a_long_search_is_cancelled_after_a_reload(serve, books, open_page):
    (books / "long.txt").write_text("".join(f"Boat {n} met a bank.\n\n" for n in range(9000)))
    with serve(source=books) as client:
        page = open_page(client.address)
        page.fill("#look input", "bank")
        page.press("#look input", "Enter")
        expect(page.locator("#job")).to_contain_text("Encoding")
        page.reload()
        page.click("#job >> text=Cancel")
        expect(page.locator("#texts")).to_contain_text("long.txt")
        expect(page.locator("#job")).to_be_hidden()
        about = client.get("/work/about").json()
        assert (about["jobs"], about["saved"]) == ([], [])


@pytest.fixture
def report(space, tmp_path, open_page):
    def made(source, word, by=None, scheme="light", **options):
        study = polysem.Study(source, word, model=space).induce(**options)
        study.report(tmp_path / "page.html", by)
        return open_page((tmp_path / "page.html").as_uri(), 390, scheme)

    return made


def test_the_report_s_search_collocates_sources_and_history(report, books):
    (books / "city/3.txt").unlink()
    (books / "country/3.txt").rename(books / "city/river.md")
    (books / "city/river.md").write_text("No such word.")
    page = report(books, "bank", "folder", clusters=2)
    assert "So few texts cannot show a difference" in page.inner_text(".test")
    assert "city/0.txt, line 3" in page.inner_text(".examples")
    assert "A title" not in page.inner_text(".examples")
    page.fill(".query", "country")
    assert page.inner_text(".count") == "0 of 6"
    page.fill(".query", "RIVER.")
    assert page.locator(".found").all_inner_texts() == ["river."] * 2
    page.click(".chip[data-word=refuse]")
    assert (page.inner_text(".count"), page.inner_text(".found"), page.input_value(".query")) == (
        "1 of 6",
        "refused",
        "",
    )
    page.go_back()
    expect(page.locator(".count")).to_have_text("2 of 6")
    assert (page.input_value(".query"), page.input_value(".of-sense")) == ("RIVER.", "")


@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_nine_colours_one_use_and_the_text_as_written(report, scheme):
    things = ["Ёлки", "стены", "двери", "башни", "ворота", "сарая", "горы", "реки", "шкафа"]
    texts = [f"У {thing} БЫЛЪ за́мок, — Да-да!" for thing in things]
    rows = [{"context": text, "kind": "a"} for text in [*texts, "Дождь."]]
    page = report(rows, "замок", "kind", scheme, clusters=9, method="head_combined")
    colours = page.eval_on_selector_all(
        ".card", "all => all.map(node => getComputedStyle(node).borderTopColor)"
    )
    assert len(set(colours)) == 9
    assert ("1 use (11%)" in page.inner_text(".card"), "9 uses" in page.inner_text(".shares")) == (
        True,
        True,
    )
    page.check(".attention")
    assert page.locator(".line .text").all_inner_texts() == texts
    assert page.eval_on_selector_all(
        ".shade", "all => all.some(node => node.style.getPropertyValue('--w') > 0)"
    )
    assert page.evaluate(CONTRAST) >= 4.5


@pytest.mark.filterwarnings("ignore")
def test_right_to_left_and_a_search_for_other_spellings(report):
    texts = [f"ذهبت إلى البنك لسحب المال {end}" for end in ("أَمْسِ", "it’s мой", "мои\u0306", "мои")]
    page = report([{"context": text} for text in texts], "بنك", method="head")
    assert page.eval_on_selector(".line .text", "node => getComputedStyle(node).direction") == "rtl"
    assert len(keyword_edges(page, "right")) == 1
    for query, count in {"it's": 1, "امس": 1, "мой": 2, "мои\u0306": 2, "мои": 1}.items():
        page.fill(".query", query)
        assert page.inner_text(".count") == f"{count} of 4", query
