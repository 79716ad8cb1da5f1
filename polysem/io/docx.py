"""The body of a Word document, with its tracked changes as if accepted."""

import posixpath
from collections.abc import Iterator

from lxml import etree

from polysem.core.errors import PolysemError
from polysem.io.limits import LARGEST_TEXT
from polysem.io.packed import File, members
from polysem.io.running_text import BREAK, END, Book, filled, paragraphs
from polysem.io.xml import name_of, parse_xml

CHARACTERS = {"br": BREAK, "cr": BREAK, "tab": " ", "ptab": " ", "noBreakHyphen": "-"}
# Properties, deletions, second copies, the readings above ruby text, and text boxes.
LEFT_OUT = ("pPr", "rPr", "del", "moveFrom", "Fallback", "rt", "txbxContent")


def read_docx(file: File) -> Book:
    """Transitional or strict. A text box follows the paragraph that it is anchored in."""
    with members(file, LARGEST_TEXT, "a Word document") as parts:
        try:
            paths = {
                posixpath.basename(x.get("Type", "")): posixpath.normpath(x.get("Target", ""))
                for x in parse_xml(parts["_rels/.rels"]).iter("{*}Relationship")
            }
            document = parse_xml(parts[paths["officeDocument"].lstrip("/")])
        except KeyError as error:
            raise PolysemError(f"{file} is not a whole Word document: it lacks {error}") from None
        core = parts.get(paths.get("core-properties", "").lstrip("/"))
        about = parse_xml(core) if core else etree.Element("none")
    if (body := document.find("{*}body")) is None:
        raise PolysemError(f"{file} is not a Word document: it has no body")
    fields = {"author": about.findtext("{*}creator"), "title": about.findtext("{*}title")}
    return Book(paragraphs(_marked(body)), filled(fields))


def _marked(story: etree._Element) -> Iterator[str]:
    walk = etree.iterwalk(story, events=("start", "end"))
    boxes: list[etree._Element] = []
    for event, element in walk:
        name = name_of(element)
        if event == "end":
            if name == "tc" or (name == "p" and not _runs_on(element)) or element is story:
                yield END
                yield from (part for box in boxes for part in _marked(box))
                boxes.clear()
        elif element is not story and (name in LEFT_OUT or _is_unshown(element)):
            walk.skip_subtree()
            boxes += [element] * (name == "txbxContent")
        else:
            yield element.text or "" if name == "t" else CHARACTERS.get(name, "")


def _runs_on(paragraph: etree._Element) -> bool:
    """Its paragraph mark is deleted."""
    marks = paragraph.iterfind("{*}pPr/{*}rPr/*")
    return any(name_of(mark) in ("del", "moveFrom") for mark in marks)


def _is_unshown(element: etree._Element) -> bool:
    """A hidden run, a deleted row, or the prompt of an empty content control."""
    switches = {"r": "{*}rPr/{*}vanish", "tr": "{*}trPr/{*}del", "sdt": "{*}sdtPr/{*}showingPlcHdr"}
    if not (path := switches.get(name_of(element))) or (switch := element.find(path)) is None:
        return False
    return switch.get(f"{{{etree.QName(switch).namespace}}}val") not in ("0", "false", "off")
