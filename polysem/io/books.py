"""The running text of FB2, TEI, HTML, EPUB and DOCX files, a paragraph a line, without notes."""

import posixpath
import re
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import unquote

from lxml import etree

from polysem.core.errors import PolysemError
from polysem.io.limits import LARGEST_TEXT
from polysem.io.packed import DAMAGE, File, members, read_bytes, seekable
from polysem.io.plain import decoded
from polysem.io.xml import name_of, parse_xml

# The elements that lie within a word or a sentence. Any other ends a line.
INLINE = {
    "html": "a abbr b bdi bdo big cite code del dfn em font i img ins kbd mark nobr q rb ruby s "
    "samp small span strike strong sub sup time tt u var wbr",
    "tei": "add c choice corr date emph ex expan foreign hi lb measure mentioned milestone name "
    "num orgName pb cb pc persName placeName q quote ref reg rs said seg soCalled supplied term "
    "title unclear w abbr orig sic subst g phr anchor gap",
}
LEFT_OUT = {"html": "head script style template noscript rt rp svg", "tei": "note del fw rdg"}
FB2_FIELDS = {"title": "{*}book-title", "genre": "{*}genre", "date": "{*}date"}
OWN_PAGE = "meta[@name='generator'][@content='polysem']"
# A line break, one within a word, and a paragraph's end. Unicode keeps these for inner use.
BREAK, JOIN, END = "\ufdd0", "\ufdd1", "\ufdd2"
_SPACE = re.compile(r"[ \t\r\n]+")


class Book(NamedTuple):
    text: str
    metadata: dict[str, str]


class Unread(PolysemError):
    """Sound, perhaps, but no running text that polysem can read. `kind` says what it is."""

    def __init__(self, file: object, kind: str, advice: str = "save its text as .txt") -> None:
        super().__init__(f"{file} is {kind}, which is not read as text: {advice}")
        self.kind = kind


def read_fb2(file: File) -> Book:
    return _fb2(parse_xml(file))


def read_xml(file: File) -> Book:
    root = parse_xml(file)
    readers = {"TEI": _tei, "TEI.2": _tei, "teiCorpus": _tei, "FictionBook": _fb2}
    if name_of(root) == "html":
        return read_html(file)
    if name_of(root) not in readers:
        raise Unread(file, "XML other than TEI")
    return readers[name_of(root)](root)


def read_html(file: File) -> Book:
    text = decoded(read_bytes(file), file)
    # XHTML may close these in their opening tags, and HTML would never find their ends.
    text = re.sub(r"<(title|script|style|textarea)\b[^<>]*/>", "", text)
    parser = etree.HTMLParser(encoding="utf-8", huge_tree=True)
    if (root := etree.fromstring(text.encode(), parser) if text.strip() else None) is None:
        return Book("", {})
    if root.find(f"head/{OWN_PAGE}") is not None:
        raise Unread(file, "a report by polysem", "give the texts that it was made from")
    for link in root.iterfind(".//a"):
        if "noteref" in link.get("epub:type", "") + link.get("role", ""):
            link.clear(keep_tail=True)
    author = root.find("head/meta[@name='author']")
    fields = {"author": "" if author is None else author.get("content")}
    return Book(_lines([root], "html"), _filled(fields | {"title": root.findtext("head/title")}))


def read_epub(file: File) -> Book:
    with members(file, LARGEST_TEXT, "an EPUB book") as parts:
        try:
            [home, *_] = parse_xml(parts["META-INF/container.xml"]).xpath("//@full-path")
            package = parse_xml(parts[home])
            paths = {item.get("id"): item.get("href") for item in package.iter("{*}item")}
            order = (unquote(paths[item.get("idref")]) for item in package.iter("{*}itemref"))
            names = [posixpath.normpath(posixpath.join(home, "..", name)) for name in order]
            chapters = [read_html(parts[name]).text for name in names]
        except (KeyError, ValueError, TypeError) as error:
            raise PolysemError(f"{file} is not a whole EPUB book: it lacks {error}") from None
    fields = {"author": "creator", "title": "title", "date": "date"}
    found = {name: package.findtext(f"{{*}}metadata//{{*}}{tag}") for name, tag in fields.items()}
    return Book("\n".join(filter(None, chapters)), _filled(found))


def read_docx(file: File) -> Book:
    """With tables, text boxes and tracked changes as if accepted."""
    import docx
    from docx.opc.exceptions import OpcError

    with members(file, LARGEST_TEXT, "a Word document"):
        source = seekable(file)
    try:
        document = docx.Document(str(source) if isinstance(source, Path) else source)
    except (*DAMAGE, KeyError, ValueError, SyntaxError, OpcError) as error:
        raise PolysemError(f"{file} is not a Word document that can be read: {error}") from None
    body, about = document.element.body, document.core_properties
    etree.strip_elements(body, "{*}Fallback", "{*}moveFrom")  # second copies
    runs = "w:r | */w:r | */*/w:r"
    lines = ("".join(run.text for run in part.xpath(runs)) for part in body.iter("{*}p"))
    fields = {"author": about.author, "title": about.title}
    return Book("\n".join(filter(str.strip, lines)), _filled(fields))


READERS: dict[str, Callable[[File], Book]] = {
    ".fb2": read_fb2,
    ".docx": read_docx,
    ".epub": read_epub,
    **dict.fromkeys([".html", ".htm", ".xhtml"], read_html),
    **dict.fromkeys([".xml", ".tei"], read_xml),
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


def _tei(root: etree._Element) -> Book:
    """Of a choice, the corrected, regular or expanded reading."""
    for choice in root.iter("{*}choice"):
        best = max(choice, key=lambda one: name_of(one) in ("corr", "reg", "expan"), default=None)
        choice.text = None
        for other in choice:
            other.tail = None
            if other is not best:
                other.clear()
    for mark in root.iter("{*}lb", "{*}pb", "{*}cb"):
        mark.text = JOIN if mark.get("break") == "no" else BREAK
    for word in root.iter("{*}w"):
        if not word.tail and (after := word.getnext()) is not None and name_of(after) == "w":
            word.tail = " "
    about = {name: root.find(f".//{{*}}titleStmt/{{*}}{name}") for name in ("author", "title")}
    fields = {k: " ".join(map(str, v.itertext())) for k, v in about.items() if v is not None}
    texts = root.xpath("//*[local-name()='text'][not(ancestor::*[local-name()='text'])]")
    return Book(_lines(texts, "tei"), _filled(fields))


def _lines(roots: Iterable[etree._Element], kind: str) -> str:
    inline, left_out, parts = set(INLINE[kind].split()), set(LEFT_OUT[kind].split()), []
    for root in roots:
        walk = etree.iterwalk(root, events=("start", "end", "comment", "pi"))
        for event, element in walk:
            name = name_of(element)
            parts += [END] * bool(name and name not in inline and name not in left_out)
            if event == "start" and name in left_out:
                walk.skip_subtree()
            elif event == "start":
                parts.append(element.text or "")
            elif element is not root:
                parts.append(element.tail or "")
    # A line that ends in a hyphen keeps its end, so that the word can be joined again.
    text = re.sub(
        rf"(?<=\w[-¬])(?:[ \n]?{BREAK}[ \n]?|\n)", END, _SPACE.sub(_space, "".join(parts))
    )
    text = re.sub(rf"-?[ \n]?{JOIN}[ \n]?", "", text).replace(BREAK, " ")
    return "\n".join(filter(None, (" ".join(line.split()) for line in text.split(END))))


def _space(run: re.Match[str]) -> str:
    return "\n" if "\n" in run[0] else " "


def _filled(fields: dict[str, Any]) -> dict[str, str]:
    return {name: " ".join(value.split()) for name, value in fields.items() if value}
