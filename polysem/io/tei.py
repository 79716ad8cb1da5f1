"""The text of a TEI document, as its editor has established it."""

from itertools import chain

from lxml import etree

from polysem.io.running_text import BREAK, JOIN, Book, filled, marked_text, paragraphs
from polysem.io.xml import name_of

BLOCKS = """ab argument back body byline castGroup castItem castList cell closer dateline div div0
div1 div2 div3 div4 div5 div6 div7 docAuthor docDate docEdition docImprint docTitle entry epigraph
epilogue figure floatingText front group head imprimatur item label lg list listBibl opener p post
postscript prologue row s salute set signed sp speaker stage table text titlePage titlePart trailer
u"""
BREAKS = "addrLine bibl caesura def l pause sense space"
LEFT_OUT = """binaryObject certainty del desc figDesc fs fw gap incident index interp interpGrp
kinesic linkGrp listApp metamark note noteGrp rt spanGrp surplus teiHeader vocal wit witDetail"""
# Neighbours among these are separate words, though no space may stand between them.
WORDS = ("w", "forename", "surname", "roleName", "addName", "nameLink", "genName")
_BLOCKS, _BREAKS, _LEFT_OUT = (set(names.split()) for names in (BLOCKS, BREAKS, LEFT_OUT))


def tei_book(root: etree._Element) -> Book:
    for element in list(root.iter("{*}choice", "{*}app", "{*}rdgGrp", "{*}subst")):
        _keep_reading(element)
    for mark in root.iter("{*}lb", "{*}pb", "{*}cb"):
        mark.text = JOIN if mark.get("break") == "no" else BREAK
    for token in root.iter("{*}pc", *(f"{{*}}{name}" for name in WORDS)):
        _space_after(token)
    about = {name: root.find(f".//{{*}}titleStmt/{{*}}{name}") for name in ("author", "title")}
    fields = {k: " ".join(map(str, v.itertext())) for k, v in about.items() if v is not None}
    texts = root.xpath("//*[local-name()='text'][not(ancestor::*[local-name()='text'])]")
    parts = (marked_text(x, _BLOCKS, _BREAKS, lambda e: name_of(e) in _LEFT_OUT) for x in texts)
    return Book(paragraphs(chain.from_iterable(parts)), filled(fields))


def _keep_reading(element: etree._Element) -> None:
    """The lemma, or the corrected, regular or expanded reading, or else the first."""

    def rank(reading: etree._Element) -> tuple[bool, bool]:
        name = name_of(reading)
        has_lemma = name == "rdgGrp" and reading.find("{*}lem") is not None
        is_reading = bool(name) and name not in _LEFT_OUT
        return name in ("lem", "corr", "reg", "expan") or has_lemma, is_reading

    best, element.text = max(element, key=rank, default=None), None
    for reading in list(element):
        reading.tail = None
        if reading is not best and name_of(element) != "subst":
            element.remove(reading)


def _space_after(token: etree._Element) -> None:
    if (after := token.getnext()) is None or (token.tail or "").strip():
        return
    if token.get("join") in ("right", "both") or after.get("join") in ("left", "both"):
        token.tail = None
    elif name_of(token) in WORDS and name_of(after) in WORDS:
        token.tail = " "
