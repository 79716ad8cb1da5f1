"""The reader of each format that is read whole, by extension, and that of FB2."""

from collections.abc import Callable

from lxml import etree

from polysem.io import conllu
from polysem.io.alto import alto_book
from polysem.io.docx import read_docx
from polysem.io.html import read_epub, read_html
from polysem.io.packed import File
from polysem.io.pdf import read_pdf
from polysem.io.running_text import Book, Unread
from polysem.io.subtitles import read_subtitles
from polysem.io.tei import tei_book
from polysem.io.xml import name_of, parse_xml

FB2_FIELDS = {"title": "{*}book-title", "genre": "{*}genre", "date": "{*}date"}


def read_fb2(file: File) -> Book:
    return _fb2(parse_xml(file))


def read_xml(file: File) -> Book:
    root = parse_xml(file)
    readers = dict.fromkeys(["TEI", "TEI.2", "teiCorpus", "teiCorpus.2"], tei_book)
    readers |= {"FictionBook": _fb2, "alto": alto_book}
    if name_of(root) == "html":
        return read_html(file)
    if name_of(root) not in readers:
        raise Unread(file, "XML other than TEI or ALTO")
    return readers[name_of(root)](root)


def read_treebank(file: File) -> Book:
    return Book("\n\n".join(document.text for document in conllu.read_texts(file)), {})


READERS: dict[str, Callable[[File], Book]] = {
    ".fb2": read_fb2,
    ".docx": read_docx,
    ".epub": read_epub,
    ".pdf": read_pdf,
    **dict.fromkeys([".html", ".htm", ".xhtml"], read_html),
    **dict.fromkeys([".xml", ".tei", ".alto"], read_xml),
    **dict.fromkeys([".srt", ".vtt"], read_subtitles),
    **dict.fromkeys(conllu.SUFFIXES, read_treebank),
}


def _fb2(root: etree._Element) -> Book:
    lines = []
    for body in root.iterfind("{*}body"):
        if body.get("name") not in ("notes", "comments"):
            for link in body.iterfind(".//{*}a[@type='note']"):
                link.clear(keep_tail=True)
            paragraphs = body.iter("{*}p", "{*}v", "{*}subtitle", "{*}td")
            lines += ["".join(map(str, paragraph.itertext())) for paragraph in paragraphs]
    if (info := root.find("{*}description/{*}title-info")) is None:
        return Book("\n".join(lines), {})
    names = (info.findtext(f"{{*}}author/{{*}}{part}-name", "") for part in ("first", "last"))
    fields = {"author": " ".join(names)} | {k: info.findtext(v, "") for k, v in FB2_FIELDS.items()}
    return Book("\n".join(lines), {name: value.strip() for name, value in fields.items()})
