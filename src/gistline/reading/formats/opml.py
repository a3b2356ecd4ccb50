"""OPML: a list of feeds, as feed readers export it. Nothing here fetches them."""

import re
from collections.abc import Iterator
from pathlib import Path

from lxml import etree

from gistline.document import Document
from gistline.reading.decoding import text_of
from gistline.reading.file import File, Unreadable
from gistline.reading.syndication import parsed_xml


def read(file: File) -> Iterator[Document]:
    """A list that the user did not name, such as an upload or one in a folder, must not cause any request."""
    if not _addresses(file):
        raise Unreadable("it is an outline with no http(s) address of a feed; export the list again")
    raise Unreadable("it is a list of feeds; to fetch them, name this file by itself on the command line")


def listed_feeds(path: str) -> list[str]:
    """The http(s) addresses in a file, if it is OPML."""
    try:
        with Path(path).open("rb") as stream:
            file = File(stream, "opml")
            return _addresses(file) if b"<opml" in file.head(4096).replace(b"\0", b"") else []
    except (OSError, Unreadable):
        return []  # Reading it as any other file reports why.


def _addresses(file: File) -> list[str]:
    root, _ = parsed_xml(text_of(file))
    addresses = []
    for outline in root.iter(etree.Element):
        attributes = {name.lower(): value.strip() for name, value in outline.attrib.items()}
        address = re.sub(r"^feed:(?=http)", "", attributes.get("xmlurl", "")).replace("feed://", "http://", 1)
        if address.lower().startswith(("http://", "https://")):
            addresses.append(address)
    return list(dict.fromkeys(addresses))
