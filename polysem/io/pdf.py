"""The text layer of a PDF file, without running heads and page numbers."""

import re
import threading
from collections import Counter
from collections.abc import Iterator
from contextlib import closing
from typing import Any

from polysem.core.account import counted
from polysem.core.errors import PolysemError
from polysem.io.limits import check_bytes
from polysem.io.notices import warn
from polysem.io.packed import File, read_bytes
from polysem.io.running_text import BREAK, END, PAUSE, Book, Unread, filled, paragraphs

SHORT_LINE = 0.6  # of a page's longest: such a line may be a heading, or end its paragraph
HEAD_PAGES, HEAD_LINES = 2, 4  # a running head is on this many pages, each of this many lines
_PAGE_NUMBER = re.compile(r"[-–— ]*\d{1,4}[-–— ]*")
_PDFIUM = threading.Lock()  # it is not thread-safe


def read_pdf(file: File) -> Book:
    import pypdfium2

    content = read_bytes(file)
    try:
        with _PDFIUM, closing(pypdfium2.PdfDocument(content)) as document:
            pages, about = list(_pages(document, file)), document.get_metadata_dict()
    except pypdfium2.PdfiumError as error:
        raise PolysemError(f"{file} is not a PDF file that can be read: {error}") from None
    if not any(pages):
        advice = "if it is a scan, add one by OCR, as with `ocrmypdf`"
        raise Unread(file, "a PDF file without a text layer", advice)
    if scans := [str(number) for number, lines in enumerate(pages, 1) if lines is None]:
        listed = ", ".join(scans[:10]) + ", ..." * (len(scans) > 10)
        message = f"{file} has {counted(len(scans), 'page')} with an image and no text ({listed})"
        warn(f"{message}: a scan needs OCR")
    text = paragraphs(_marked(_without_heads([lines for lines in pages if lines])))
    return Book(text, filled({"author": about.get("Author"), "title": about.get("Title")}))


def _pages(document: Any, file: File) -> Iterator[list[str] | None]:
    """Each page's lines, or None where it has only images."""
    from pypdfium2.raw import FPDF_PAGEOBJ_IMAGE

    size = 0
    for page in document:
        with closing(page):
            text = page.get_textpage().get_text_bounded()
            has_image = any(True for _ in page.get_objects([FPDF_PAGEOBJ_IMAGE]))
        check_bytes(file, size := size + len(text))
        text = re.sub("[\x02\ufffe]", "-\n", text)  # PDFium's mark of a hyphen at a line's end
        lines = list(filter(None, map(str.strip, text.splitlines())))
        yield None if has_image and not lines else lines


def _without_heads(pages: list[list[str]]) -> Iterator[list[str]]:
    """A running head is a first or last line that comes again, but for a number at its edge."""

    def key(line: str) -> str:
        return line.strip("0123456789 ")

    full = (lines for lines in pages if len(lines) >= HEAD_LINES)
    edges = Counter(edge for lines in full for edge in {key(lines[0]), key(lines[-1])})
    anywhere = Counter(key(line) for lines in pages for line in lines[2:-2])

    def is_head(line: str) -> bool:
        is_repeated = edges[key(line)] >= HEAD_PAGES and not anywhere[key(line)]
        return bool(_PAGE_NUMBER.fullmatch(line)) or (is_repeated and line[-1] not in ".!?")

    for lines in pages:
        yield lines[is_head(lines[0]) : len(lines) - is_head(lines[-1])]


def _marked(pages: Iterator[list[str]]) -> Iterator[str]:
    for lines in pages:
        longest = max(map(len, lines), default=0)
        for line in lines:
            is_last = len(line) < SHORT_LINE * longest or line[-1] in ".!?。！？"
            yield END * line.startswith("•")
            yield line + (PAUSE if is_last and line[-1] not in ",;、，" else BREAK)
