"""Parse XML from anyone: it can neither exhaust memory nor read other files."""

from lxml import etree

from lecturesearch.errors import UnreadableError

MAX_TAGS = 4_000_000
Element = etree._Element


def parse_xml(data: bytes, *, encoding: str | None = None) -> Element:
    """The root element. Raises `UnreadableError` for XML that is damaged, huge or has entities.

    libxml2 itself refuses more than 256 levels of nesting.
    """
    if data.count(b"<") + data.count(b"=") > MAX_TAGS:
        raise UnreadableError(f"is over the limit of {MAX_TAGS:,} XML tags and attributes")
    parser = etree.XMLParser(
        encoding=encoding, resolve_entities=False, remove_comments=True, remove_pis=True
    )
    try:
        root = etree.fromstring(data, parser)
    except etree.XMLSyntaxError as error:
        raise UnreadableError(f"is cut off or damaged: {' '.join(error.msg.split())}") from error
    if next(root.iter(etree.Entity), None) is not None:
        raise UnreadableError("uses XML entities of its own, which are never expanded")
    return root


def local_name(qualified: object) -> str:
    """A tag's name without its namespace, of which these formats each have several versions."""
    return str(qualified).rpartition("}")[2]
