"""XML parsing that expands none of a file's own entities, and names the broken line."""

import re
from html.entities import name2codepoint

from lxml import etree

from polysem.core.errors import PolysemError
from polysem.io.decoding import decoded
from polysem.io.packed import File, read_bytes

_ENTITY = re.compile(r"&([A-Za-z]\w+);")


def parse_xml(file: File) -> etree._Element:
    """HTML's entities, such as `&nbsp;`, need no declaration."""

    def numbered(entity: re.Match[str]) -> str:
        return f"&#{name2codepoint[entity[1]]};" if entity[1] in name2codepoint else entity[0]

    text = _ENTITY.sub(numbered, decoded(read_bytes(file), file).lstrip())
    parser = etree.XMLParser(encoding="utf-8", resolve_entities=False, no_network=True)
    try:
        return etree.fromstring(text.encode(), parser)
    except etree.XMLSyntaxError as error:
        raise PolysemError(f"{file} is not well-formed XML: {error.msg}") from None


def name_of(element: etree._Element) -> str:
    """Without its namespace. A comment or an entity has none."""
    return element.tag.rpartition("}")[2] if isinstance(element.tag, str) else ""
