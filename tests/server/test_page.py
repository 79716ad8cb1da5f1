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


def test_correcting_by_keyboard_and_mouse_in_two_tabs(serve, books, open_page):
    with serve(source=books) as client:
        first, second = (open_page(client.address) for _ in "ab")
        for page in (first, second):
            look_up(page)
        first.fill(".card[data-sense='1'] .name", "<i>money</i>")
        first.press(".card[data-sense='1'] .name", "Enter")
        expect(first.locator("#undo")).to_have_text("Undo name")
        first.select_option("#order", "text")
        first.locator(".line .text").first.click()
        first.keyboard.press("2")
        expect(first.locator(".line").first.locator(".label")).to_have_text("2yours")
        first.keyboard.press("z")
        expect(first.locator(".line").first.locator(".label")).to_have_text("<i>money</i>")
        first.locator(".line .label").nth(1).drag_to(first.locator(".card[data-sense='2'] .named"))
        expect(first.locator("#title")).to_contain_text("1 set by you")

        second.select_option(".card[data-sense='2'] [name=merge]", "1")
        expect(second.locator("#problem")).to_contain_text("edited elsewhere")
        expect(second.locator(".card")).to_have_count(2)
        expect(second.locator("#title")).to_contain_text("1 set by you")

        first.select_option("#by", "folder")
        expect(first.locator(".group")).to_have_count(2)
        first.reload()
        expect(first.locator(".group")).to_have_count(2)
        first.click("#export summary")
        with first.expect_download() as download:
            first.click("text=Table (TSV)")
        assert "\t<i>money</i>\t" in Path(download.value.path()).read_text()
        assert download.value.suggested_filename == "bank-table.tsv"
        assert first.locator("main img, main i:not(.sense)").count() == 0


def test_the_secret_leaves_the_address_and_is_in_no_cookie(serve, tmp_path, open_page):
    with serve(store=tmp_path, token="a+b") as client:
        page = open_page(client.address.split("?")[0])
        expect(page.locator("#problem")).to_contain_text("needs the secret")
        page.goto(client.address)
        page.reload()
        expect(page.locator("#source")).to_have_text("model: default")
        assert ("token" in page.url, page.context.cookies()) == (False, [])


def test_a_dropped_file_and_the_other_tools(serve, tmp_path, open_page):
    texts = [
        "The bank lends money.",
        "My bank wants a fee.",
        "Banks give loans.",
        "I owe the bank.",
    ]
    texts += [
        "We fished from the river bank.",
        "Reeds line the bank.",
        "A muddy bank.",
        "The far bank of the Nile.",
    ]
    rows = "".join(f"bank,{1900 + 100 * (n > 3)},{text}\n" for n, text in enumerate(texts))
    (tmp_path / "uses.csv").write_text(f"word,year,context\n{rows}")
    with serve(store=tmp_path / "store") as client:
        page = open_page(client.address)
        page.set_input_files("#input", tmp_path / "uses.csv")
        expect(page.locator(".line")).to_have_count(8)
        page.locator(".line", has_text="Nile").click()
        page.keyboard.press("l")
        expect(page.locator(".line").first).to_contain_text("Nile")
        page.click("nav >> text=Change")
        page.select_option("#change [name=by]", "year")
        page.click("text=Rank")
        expect(page.locator(".ranked")).to_contain_text("2000 · row")
        page.click("nav >> text=Text")
        page.fill("#text textarea", "🙂 The geese flew south.")
        page.click("text=Name the senses")
        page.click("#tagged >> text=geese")
        expect(page.locator("#meaning")).to_contain_text("goose.n.01")
        page.click("nav >> text=Compare")
        for name, value in {"first": texts[0], "second": texts[4], "word": "bank"}.items():
            page.fill(f"#compare [name={name}]", value)
        page.click("#compare button")
        expect(page.locator("#verdict")).to_contain_text("Different senses")


@pytest.mark.parametrize(("width", "scheme"), [(1280, "light"), (390, "dark")])
def test_it_fits_and_has_contrast(serve, books, open_page, width, scheme):
    with serve(source=books) as client:
        page = open_page(client.address, width, scheme)
        look_up(page)
        page.select_option("#by", "folder")
        page.fill(".query", "ban")
        expect(page.locator(".group")).to_have_count(2)
        assert page.evaluate("document.documentElement.scrollWidth") <= width
        assert page.evaluate(CONTRAST) >= 4.5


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
def test_right_to_left(report):
    page = report([{"context": "ذهبت إلى البنك لسحب المال."}], "بنك", method="head")
    assert page.eval_on_selector(".line .text", "node => getComputedStyle(node).direction") == "rtl"
