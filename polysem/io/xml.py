"""XML parsing that expands no entities and names the broken line."""

from pathlib import Path

from lxml import etree

from polysem.core.errors import PolysemError
from polysem.io.limits import check_file


def parse_xml(path: Path) -> etree._Element:
    check_file(path)
    parser = etree.XMLParser(resolve_entities=False, no_network=True)
    try:
        return etree.fromstring(path.read_bytes().lstrip(), parser)
    except etree.XMLSyntaxError as error:
        raise PolysemError(f"{path} is not well-formed XML: {error.msg}") from None
