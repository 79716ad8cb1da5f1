"""The text of HTML pages and EPUB books, as a browser shows it, without notes and page numbers."""

import posixpath
import re
from urllib.parse import unquote, urldefrag

from lxml import etree

from polysem.core.errors import PolysemError
from polysem.io.decoding import decoded
from polysem.io.limits import LARGEST_TEXT
from polysem.io.packed import File, Packed, members, read_bytes
from polysem.io.running_text import BREAK, END, Book, Unread, filled, marked_text, paragraphs
from polysem.io.xml import parse_xml

# As in the HTML standard's section on rendering.
BLOCKS = """address article aside blockquote body caption center dd details dialog dir div dl dt
fieldset figcaption figure footer form h1 h2 h3 h4 h5 h6 header hgroup hr legend li listing main
menu nav ol optgroup option p plaintext pre search section summary table tbody td tfoot th thead tr
ul xmp"""
UNSHOWN = """annotation annotation-xml audio canvas datalist del iframe noembed noframes noscript rp
rt rtc script style svg template title video"""
# As `epub:type` names them, and ARIA after `doc-`.
APPARATUS = """backlink endnote endnotes footnote footnotes landmarks note noteref page-list
pagebreak pagefooter pageheader pagelist rearnote rearnotes toc"""
OWN_PAGE = "meta[@name='generator'][@content='polysem']"
_BLOCKS, _UNSHOWN, _APPARATUS = (set(names.split()) for names in (BLOCKS, UNSHOWN, APPARATUS))
_HIDING = re.compile(r"(?<![\w-])(?:display\s*:\s*none|visibility\s*:\s*hidden)", re.IGNORECASE)


def read_html(file: File) -> Book:
    text = decoded(read_bytes(file), file)
    # XHTML may close these in their opening tags, and HTML would never find their ends.
    text = re.sub(r"<(title|script|style|textarea|iframe)\b[^<>]*/>", "", text)
    # Browsers read on after these, and the parser does not.
    text = re.sub(r"</(?:body|html)\s*>", "", text, flags=re.IGNORECASE)
    parser = etree.HTMLParser(encoding="utf-8", huge_tree=True)
    if (root := etree.fromstring(text.encode(), parser) if text.strip() else None) is None:
        return Book("", {})
    if root.find(f"head/{OWN_PAGE}") is not None:
        raise Unread(file, "a report by polysem", "give the texts that it was made from")
    for block in root.iter("pre"):
        block.text = block.text and re.sub(r"\n\s*\n", END, block.text)
    for line_break in root.iter("br"):
        line_break.text = END if _is_doubled(line_break) else BREAK
    author = root.find("head/meta[@name='author']")
    fields = {"author": "" if author is None else author.get("content")}
    text = paragraphs(marked_text(root, _BLOCKS, ("button", "textarea"), _is_left_out))
    return Book(text, filled(fields | {"title": root.findtext("head/title")}))


def _is_doubled(line_break: etree._Element) -> bool:
    after = line_break.getnext()
    return after is not None and after.tag == "br" and not (line_break.tail or "").strip()


def _is_left_out(element: etree._Element) -> bool:
    if element.tag in _UNSHOWN or (element.tag == "dialog" and "open" not in element.attrib):
        return True
    if not element.attrib or element.tag in ("html", "body"):  # a script shows a hidden page
        return False
    roles = re.findall(r"\bdoc-(\S+)", element.get("role", ""))
    return (
        ("hidden" in element.attrib and element.get("hidden") != "until-found")
        or bool(_HIDING.search(element.get("style", "")))
        or not _APPARATUS.isdisjoint([*element.get("epub:type", "").split(), *roles])
        or "pagenum" in element.get("class", "").split()  # Project Gutenberg's
    )


def read_epub(file: File) -> Book:
    with members(file, LARGEST_TEXT, "an EPUB book") as parts:
        try:
            [home, *_] = parse_xml(parts["META-INF/container.xml"]).xpath("//@full-path")
            package = parse_xml(parts[home])
            names = [posixpath.normpath(posixpath.join(home, "..", x)) for x in _spine(package)]
            if not _encrypted(parts).isdisjoint(names):
                raise Unread(file, "a book with DRM", "get a copy without it")
            chapters = [read_html(parts[name]).text for name in names]
        except (KeyError, ValueError, TypeError) as error:
            raise PolysemError(f"{file} is not a whole EPUB book: it lacks {error}") from None
    fields = {"author": "creator", "title": "title", "date": "date"}
    found = {name: package.findtext(f"{{*}}metadata//{{*}}{tag}") for name, tag in fields.items()}
    return Book("\n".join(filter(None, chapters)), filled(found))


def _spine(package: etree._Element) -> list[str]:
    """The chapters' paths. What is no page, such as an image, is passed over for its fallback."""
    items, paths = {item.get("id"): item for item in package.iter("{*}item")}, []
    for reference in package.iter("{*}itemref"):
        item = items[reference.get("idref")]
        for _ in items:  # fallbacks may run in a circle
            if re.search(
                "html|dtbook|oeb1|^text/|^application/xml", item.get("media-type", "html")
            ):
                paths.append(unquote(urldefrag(item.get("href", "")).url))
                break
            if item.get("fallback") not in items:
                break
            item = items[item.get("fallback")]
    return list(dict.fromkeys(paths))


def _encrypted(parts: dict[str, Packed]) -> set[str]:
    if not (listing := parts.get("META-INF/encryption.xml")):
        return set()
    return {unquote(x.get("URI", "")) for x in parse_xml(listing).iter("{*}CipherReference")}
