"""Texts in every format, packed or not, and the account of those that are skipped."""

import gzip
import io
import unicodedata

import docx
import pytest
from support import zipped

from polysem.core.errors import PolysemError, PolysemWarning
from polysem.io import limits
from polysem.io.collection import Metadata, read_collection
from polysem.io.corpus import read_books
from polysem.io.documents import read_documents
from polysem.io.plain import read_text
from polysem.io.texts import Input

LINES = ["Из крана капала вода.", "Башенный кран поднял плиту."]
CONLLU = "# text = Кран\n1\tКран\tкран\tNOUN\t_\t_\t0\troot\t_\t_\n"
HTML = """<html><head><title>Краны</title><style>p {}</style></head><body><p>Из кр<b>а</b>на
капала<!-- note --> вода.<script>кран()</script></p><div>Башенный&nbsp;кран поднял плиту.</div>"""
TEI = """<TEI xmlns="http://www.tei-c.org/ns/1.0"><teiHeader><titleStmt><title>Краны</title>
</titleStmt></teiHeader><text><body><p>Из кра<lb break="no"/>на<note>кран</note> <choice>
<sic>копала</sic><corr>капала</corr></choice><lb/>вода.</p>
<p><w>Башенный</w><w>кран</w> <hi>поднял</hi> плиту<pc>.</pc></p></body></text></TEI>"""
FB2 = f"<FictionBook><body><p>{LINES[0]}</p><p>{LINES[1]}</p></body></FictionBook>"


def word_file():
    document, content = docx.Document(), io.BytesIO()
    paragraph = document.add_paragraph("Из кр")
    paragraph.add_run("ана капала вода.").bold = True
    document.add_table(1, 1).cell(0, 0).text = LINES[1]
    document.save(content)
    return content.getvalue()


def epub():
    items = '<item id="b" href="../a%20b.xhtml"/><item id="a" href="z.xhtml"/>'
    spine = '<itemref idref="a"/><itemref idref="b"/>'
    return zipped(
        {
            "META-INF/container.xml": '<c><rootfile full-path="o/book.opf"/></c>',
            "o/book.opf": f"<package><manifest>{items}</manifest><spine>{spine}</spine></package>",
            "a b.xhtml": f"<html><head><title/></head><body><p>{LINES[1]}</p></body></html>",
            "o/z.xhtml": f'<p>{LINES[0]}<a epub:type="noteref">1</a></p>',
        }
    )


BOOKS = {
    "a.docx": word_file,
    "a.epub": epub,
    "a.HTML": lambda: HTML.encode("cp1251"),
    "a.xml": TEI.encode,
    "a.txt.gz": lambda: gzip.compress("\n".join(LINES).encode("cp1251")),
    "a.fb2.gz": lambda: gzip.compress(FB2.encode()),
    "a.fb2.zip": lambda: zipped({"a.fb2": FB2}),
    "b.zip": lambda: zipped({"in/a.fb2.zip": zipped({"a.fb2": FB2})}),
    "c.zip": lambda: zipped({"a.docx": word_file()}),
    "entity.fb2": lambda: FB2.replace("Башенный ", "Башенный&#32;&shy;").encode(),
    "resaved.fb2": lambda: f'<?xml version="1.0" encoding="windows-1251"?>{FB2}'.encode(),
}


@pytest.mark.parametrize("name", BOOKS)
def test_all_readers_get_the_same_text(tmp_path, name):
    (tmp_path / name).write_bytes(BOOKS[name]())
    parts = Input(tmp_path).read(lambda file, _: read_documents(file, {}))
    [searched], [trained] = read_collection(Input(tmp_path)), read_books(tmp_path)
    for text in (searched.text, trained, "".join(part.text for part in parts)):
        assert text.replace("\u00ad", "").splitlines() == LINES


@pytest.mark.parametrize("encoding", ["cp866", "cp1251", "koi8_r", "utf-16-le", "utf-8-sig"])
def test_encodings(tmp_path, encoding):
    (tmp_path / "a.txt").write_bytes(" ".join(LINES).encode(encoding))
    assert read_text(tmp_path / "a.txt") == " ".join(LINES)


def test_a_file_cut_inside_a_character_is_read_with_a_warning(tmp_path):
    (tmp_path / "a.txt").write_bytes("\n".join(LINES).encode()[:-2])
    with pytest.warns(PolysemWarning, match="damaged characters, first in line 2"):
        assert read_text(tmp_path / "a.txt") == "\n".join(LINES)[:-2] + "\ufffd"


def test_every_file_is_counted(tmp_path):
    files = {"a.txt": "кран", "b.conllu": CONLLU, "c.txt": CONLLU, "d.docx": "no", ".e.txt": "кран"}
    files |= {"f.xml": "<corpus/>", "g.csv": "text\nкран", "LICENSE": "кран", "h.rtf": ""}
    for name, text in files.items():
        (tmp_path / name).write_text(text)
    source = Input(tmp_path)
    with pytest.warns(PolysemWarning, match=r"d\.docx"):
        assert [text.file for text in read_collection(source)] == ["a.txt", "b.conllu"]
    assert (source.account.read["file"], source.account.used("file")) == (9, 2)
    assert {omission.reason: omission.names for omission in source.account.omissions} == {
        "hidden": [".e.txt"],
        "a file with no extension": ["LICENSE"],
        "a .rtf file": ["h.rtf"],
        "CoNLL-U": ["c.txt"],
        "unreadable": ["d.docx"],
        "XML other than TEI or ALTO": ["f.xml"],
        "a table": ["g.csv"],
    }


@pytest.mark.parametrize("name", ["a.vrt", "a.txt", "a"])
def test_an_unknown_format_is_never_prose(tmp_path, name):
    (tmp_path / name).write_text(CONLLU)
    with pytest.raises(PolysemError, match="not read as text"):
        list(read_documents(tmp_path / name, {}))


def test_names_as_macos_and_windows_write_them_match_their_metadata(tmp_path):
    (tmp_path / "list.csv").write_text("file,author\nТолстой.txt,Толстой\n")
    name = "Толстой.txt"
    for raw in (unicodedata.normalize("NFD", name).encode(), name.encode("cp866")):
        (tmp_path / "a.zip").write_bytes(
            zipped({"x" * len(raw): "кран"}).replace(b"x" * len(raw), raw)
        )
        [text] = read_collection(Input(tmp_path / "a.zip"))
        assert Metadata(tmp_path / "list.csv").of(text.file) == {"author": "Толстой"}


SWOLLEN = {
    "a.txt.gz": lambda: gzip.compress(b"word\n" * 200_000),
    "a.docx": lambda: zipped({"word/document.xml": " " * 1_000_000}),
    "a.epub": lambda: zipped({"a.xhtml": " " * 1_000_000}),
    "a.zip": lambda: zipped({"b.zip": zipped({"a.txt": " " * 1_000_000})}),
    "b.zip": lambda: zipped({"b.zip": zipped({"c.zip": zipped({"d.zip": zipped({})})})}),
}


@pytest.mark.parametrize("name", SWOLLEN)
def test_a_limit_ends_the_run_also_in_a_folder(tmp_path, monkeypatch, name):
    monkeypatch.setattr(limits, "SMALL_ARCHIVE", 1000)
    (tmp_path / name).write_bytes(SWOLLEN[name]())
    (tmp_path / "z.txt").write_text("кран")
    with pytest.raises(PolysemError, match="which is the limit"):
        list(read_collection(Input(tmp_path)))
