"""The running text of each format, as its specification has it."""

import gzip
import io

import pytest
from support import zipped

from polysem.core.errors import PolysemError, PolysemWarning
from polysem.io import limits
from polysem.io.collection import Metadata, read_collection
from polysem.io.texts import Input


@pytest.fixture
def read(tmp_path):
    def read(name, content):
        (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        [text] = read_collection(Input(tmp_path / name))
        return text.text

    return read


@pytest.mark.parametrize(
    ("page", "right"),
    [
        ("<p>On the<br>bank<br> <br>Next</p>", "On the bank\nNext"),
        ("<p>A <acronym>B</acronym> <my-tag>c</my-tag><!-- x -->d.<li>E", "A B cd.\nE"),
        ('<p hidden>No</p><p>A<i style="color:red; DISPLAY: none">no</i>.</p>', "A."),
        ('<p>A<span epub:type="pagebreak">1</span> b<span role="doc-pagebreak"/> c</p>', "A b c"),
        ('<p>A<a role="doc-noteref">1</a></p><aside epub:type="footnote"><p>No</p></aside>', "A"),
        ("<title>No</title><main>A</main>", "A"),
        ("<html><body><p>A</p></body></html><p>B</p>", "A\nB"),
        ("<p><ruby>銀行<rt>ぎんこう</rt></ruby>へ\n行く</p>", "銀行へ行く"),
        ("<pre>A\nb\n\nC</pre>", "A b\nC"),
        ('<meta charset="iso-8859-1"><p>“Le cœur”'.encode("cp1252"), "“Le cœur”"),
    ],
)
def test_html(read, page, right):
    assert read("a.html", page) == right


def test_an_epub_s_image_is_passed_over_and_drm_is_named(read):
    parts = {
        "META-INF/container.xml": '<c><rootfile full-path="a.opf"/></c>',
        "a.opf": """<package><item id="a" href="a.png" media-type="image/png"/>
            <item id="b" href="b.png" media-type="image/png" fallback="c"/>
            <item id="c" href="c.xhtml" media-type="application/xhtml+xml"/>
            <itemref idref="a"/><itemref idref="b"/></package>""",
        "a.png": b"\x89PNG\0\0",
        "c.xhtml": "<p>A bank.</p>",
    }
    assert read("a.epub", zipped(parts)) == "A bank."
    parts["META-INF/encryption.xml"] = '<e><CipherReference URI="c.xhtml"/></e>'
    with pytest.raises(PolysemError, match="DRM"):
        read("a.epub", zipped(parts))


@pytest.mark.parametrize(
    ("body", "right"),
    [
        ("<p>So <name><forename>A</forename><surname>B</surname></name> is</p>", "So A B is"),
        ("<p>a <app> <rdg>x</rdg> <rdgGrp><rdg>y</rdg><lem>b</lem></rdgGrp></app>.</p>", "a b."),
        ("<p>a <app><wit>x</wit><rdg>b</rdg><rdg>y</rdg></app></p>", "a b"),
        ("<p>ri<gap><desc>x</desc></gap>er <geogName>Ob</geogName></p><p>B</p>", "rier Ob\nB"),
        ("<p>b<subst>\n<del>u</del>\n<add>a</add>\n</subst>nk</p>", "bank"),
        ('<p>ba-\n<pb break="no"/>\n<fw>2</fw>\n<lb/>nk</p>', "bank"),
        ('<s><w join="right">bank</w>\n<pc>.</pc></s>', "bank."),
        ("<lg><l>On the</l><l>Bank</l></lg><lg><l>B &x;</l></lg>", "On the Bank\nB &x;"),
    ],
)
def test_tei(read, body, right):
    assert read("a.xml", f'<!DOCTYPE TEI [<!ENTITY x "y">]><TEI><text>{body}</text></TEI>') == right


def run(text):
    return f"<r><t>{text}</t></r>"


@pytest.mark.parametrize(
    ("body", "right"),
    [
        (f"<p>{run('a ')}<sdt><sdtContent><ins>{run('b')}</ins></sdtContent></sdt></p>", "a b"),
        (f"<p><pPr><rPr><del/></rPr></pPr>{run('a ')}</p><p>{run('b')}</p>", "a b"),
        (f"<p><r><ruby><rt>{run('x')}</rt><rubyBase>{run('銀')}</rubyBase></ruby></r></p>", "銀"),
        ("<p><r><t>a</t><br/><t>b</t><noBreakHyphen/><t>c</t><tab/><t>d</t></r></p>", "a b-c d"),
        (f"<p><r><rPr><vanish/></rPr><t>x</t></r><del>{run('x')}</del>{run('a')}</p>", "a"),
        ('<p><r><rPr><vanish w:val="0"/></rPr><t>a</t></r></p>', "a"),
        (f"<p>{run('a')}<txbxContent><p>{run('c')}</p></txbxContent>{run('b')}</p>", "ab\nc"),
    ],
)
def test_docx(read, body, right):
    strict = "http://purl.oclc.org/ooxml/wordprocessingml/main"
    parts = {
        "_rels/.rels": '<r><Relationship Type="x/officeDocument" Target="/word/a.xml"/></r>',
        "word/a.xml": f'<d xmlns="{strict}" xmlns:w="{strict}"><body>{body}</body></d>',
    }
    assert read("a.docx", zipped(parts)) == right


def test_alto(read):
    page = """<alto><TopMargin><TextBlock><String CONTENT="12"/></TextBlock></TopMargin>
    <TextBlock><TextLine><String CONTENT="Her"/><SP/>
    <String CONTENT="sta" SUBS_TYPE="HypPart1" SUBS_CONTENT="station"/><HYP CONTENT="-"/></TextLine>
    <TextLine><String CONTENT="tion," SUBS_TYPE="HypPart2" SUBS_CONTENT="station"/>
    <String CONTENT="a"/></TextLine></TextBlock>
    <TextBlock><TextLine><String CONTENT="sta"/><HYP CONTENT="-"/></TextLine>
    <TextLine><String CONTENT="tion."/></TextLine></TextBlock>
    <TextBlock><TextLine><String CONTENT="News"/></TextLine></TextBlock></alto>"""
    assert read("a.xml", page) == "Her station, a station.\nNews"


SRT = """1
00:00:01,000 --> 00:00:03,200
{\\an8}We tied it to the

2
00:00:03,300 --> 00:00:05,000
<font color="red"><i>bank</i></font> &amp; left.

3
00:00:06,000 --> 00:00:08,500
- When?
- In
1984
"""
VTT = """WEBVTT - a film

STYLE
::cue { color: red }

first
00:01.000 --> 00:03.200 align:start
<v Ann>We <00:01.500>tied <00:02.000>it to the

NOTE a bank

00:03.300 --> 00:05.000
We tied it to the
<c.red><ruby>bank<rt>x</rt></ruby></c> &amp; left.

00:05.000 --> 00:06.000

last
00:00:06.000 --> 00:00:08.500
- When?
- In
1984
"""


@pytest.mark.parametrize("end", ["\n", "\r\n"])
@pytest.mark.parametrize(("name", "cues"), [("a.srt", SRT), ("a.vtt", VTT)], ids=["srt", "vtt"])
def test_subtitles(read, name, cues, end):
    right = "We tied it to the bank & left.\nWhen?\nIn 1984"
    assert read(name, cues.replace("left", "left\0")) == right
    assert read(name, cues.replace("\n", end)) == right
    with pytest.raises(PolysemError, match="has no cue"):
        read(name, "Just prose.")
    with pytest.raises(PolysemError, match="is subtitles"):
        read("a.txt", cues)


def pdf(*pages):
    """A page without lines is a scan."""
    from matplotlib import rc_context
    from matplotlib.backends.backend_pdf import PdfPages
    from matplotlib.figure import Figure

    content = io.BytesIO()
    with rc_context({"pdf.fonttype": 42}), PdfPages(content) as document:
        for lines in pages:
            figure = Figure()
            for number, line in enumerate(lines):
                figure.text(0.1, 0.9 - number / 25, line)
            if not lines:
                figure.figimage([[0, 1], [1, 0]])
            document.savefig(figure)
    return content.getvalue()


def test_a_pdf_s_sentence_runs_across_lines_and_pages(read):
    pages = [
        ["Rivers", "Chapter one", "We sat on the muddy em-", "bankment and looked at the", "1"],
        ["Rivers", "Thames for a whole day.", "Кран поднял плиту.", "2"],
        ["Rivers", "It rained.", "We left.", "3"],
    ]
    with pytest.warns(PolysemWarning, match=r"1 page with an image and no text \(4\)"):
        assert read("a.pdf", pdf(*pages, [])).splitlines() == [
            "Chapter one",
            "We sat on the muddy em-",
            "bankment and looked at the Thames for a whole day.",
            "Кран поднял плиту.",
            "It rained.",
            "We left.",
        ]


def test_a_scan_and_a_broken_pdf_are_named(read):
    with pytest.raises(PolysemError, match=r"without a text layer.*OCR"):
        read("a.pdf", pdf([]))
    with pytest.raises(PolysemError, match="not a PDF file that can be read"):
        read("a.pdf", "%PDF-1.4")


def test_conllu_s_documents_are_texts_with_their_comments(tmp_path):
    word = "1\tbank\tbank\tNOUN\t_\t_\t0\troot\t_\tSpaceAfter=No\n2\t.\t.\t_\t_\t_\t1\t_\t_\t_\n\n"
    heads = ["# newdoc id = a\n# meta::year = 1850\n# sent_id = 1\n", "", "# year = 1990\n"]
    (tmp_path / "a.conllu").write_text(word.join([*heads, "# newdoc\n", ""]))
    assert [(text.text, text.metadata) for text in read_collection(Input(tmp_path))] == [
        ("bank.\n\nbank.", {"document": "a", "year": "1850"}),
        ("bank.", {"document": "a", "year": "1990"}),
        ("bank.", {}),
    ]


@pytest.mark.parametrize(
    ("name", "encoding"),
    [("Müller.txt", "cp437"), ("Чехов.txt", "cp866"), ("红楼梦.txt", "gbk"), ("é.txt", "utf-8")],
)
def test_a_zip_file_s_unmarked_name(tmp_path, name, encoding):
    raw = name.encode(encoding)
    content = zipped({"x" * len(raw): "bank", "ø.txt": "bank"}).replace(b"x" * len(raw), raw)
    (tmp_path / "a.zip").write_bytes(content)
    files = [text.file for text in read_collection(Input(tmp_path / "a.zip"))]
    assert files == [f"a.zip/{name}", "a.zip/ø.txt"]


def test_metadata_and_texts_that_do_not_match_are_named(tmp_path):
    (tmp_path / "list.csv").write_text("file,year\na.txt,1850\nMuller.txt,1990\n")
    metadata = Metadata(tmp_path / "list.csv")
    assert [metadata.of("a.txt"), metadata.of("Müller.txt")] == [{"year": "1850"}, None]
    assert [(x.kind, x.names) for x in metadata.account.omissions] == [
        ("metadata row", ["Muller.txt"]),
        ("file name", ["Müller.txt"]),
    ]


@pytest.mark.parametrize("name", ["z.txt", "z.txt.gz"])
def test_a_text_past_the_limit_is_refused_before_any_other_is_read(tmp_path, monkeypatch, name):
    monkeypatch.setattr(limits, "SMALL_ARCHIVE", 2 * limits.LARGEST_TEXT)
    (tmp_path / "a.txt").write_text("bank")
    with (tmp_path / name).open("wb") as file:
        if name.endswith(".gz"):
            file.write(gzip.compress(b"bank\n" * (limits.MB // 5)) * 201)
        else:
            file.truncate(limits.LARGEST_TEXT + 1)
    with pytest.raises(PolysemError, match="holds over 200 MB"):
        next(read_collection(Input(tmp_path)))


def test_a_gzip_file_that_declares_too_much_is_not_unpacked(tmp_path):
    with (tmp_path / "a.txt.gz").open("wb") as file:
        file.seek(50 * limits.MB)
        file.write((limits.LARGEST_TEXT + 1).to_bytes(4, "little"))
    with pytest.raises(PolysemError, match="holds over 200 MB"):
        next(read_collection(Input(tmp_path)))
