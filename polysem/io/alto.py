"""The text of ALTO, in which libraries keep what OCR has read."""

import re
from collections.abc import Iterator

from lxml import etree

from polysem.io.running_text import BREAK, JOIN, PAUSE, Book, paragraphs
from polysem.io.xml import name_of


def alto_book(root: etree._Element) -> Book:
    """Without the top and bottom margins, which hold running heads and page numbers."""
    etree.strip_elements(root, "{*}TopMargin", "{*}BottomMargin")
    return Book(paragraphs(_marked(root)), {})


def _marked(root: etree._Element) -> Iterator[str]:
    """A sentence may go on in the next block, and a broken word in the next file."""
    is_whole = False  # the latest word was given whole, though its line holds only its start
    for element in root.iter("{*}TextBlock", "{*}TextLine", "{*}String", "{*}HYP"):
        name, content = name_of(element), element.get("CONTENT", "")
        part, word = element.get("SUBS_TYPE"), element.get("SUBS_CONTENT", "")
        if name == "HYP":
            yield "" if is_whole else JOIN
        elif name != "String":
            yield "" if is_whole else PAUSE if name == "TextBlock" else BREAK
        elif part == "HypPart2" and (is_whole or word):
            yield re.findall(r"\W*$", content)[0] if word[-1:].isalnum() else ""
            is_whole = False
        elif part == "HypPart1":
            is_whole = bool(word)
            yield f" {word or content + JOIN}"
        else:
            is_whole = False
            yield f" {content}"
