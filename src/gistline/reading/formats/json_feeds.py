"""Feeds that are written in JSON: JSON Feed, and Atom as the App Store gives it."""

import html
from collections.abc import Iterator
from typing import Any

from lxml import etree

from gistline.reading.syndication import FORBIDDEN
from gistline.reading.tables.cells import cell_text

_ATOM_NAMES = {
    "title": "title",
    "url": "link",
    "external_url": "link",
    "date_published": "published",
    "date_modified": "updated",
    "content_html": "content",
    "content_text": "content",
    "summary": "summary",
    "home_page_url": "link",
}
"""Of JSON Feed's fields."""
_PLAIN_TEXTS = ("content_text", "summary")


def as_atom(value: object) -> etree._Element | None:
    """The same feed as Atom's elements. None for any other JSON."""
    if not isinstance(value, dict):
        return None
    if "jsonfeed.org/version/" in str(value.get("version")):
        feed = _from_json_feed("feed", value)
        feed.extend(_from_json_feed("entry", item) for item in _objects(value.get("items")))
        return feed
    entries = list(_objects(value["feed"].get("entry"))) if isinstance(value.get("feed"), dict) else []
    if not entries or not all(isinstance(entry.get("id"), dict) and "label" in entry["id"] for entry in entries):
        return None
    feed = etree.Element("feed")
    feed.extend(_from_labels("entry", entry) for entry in entries)
    return feed


def _objects(value: object) -> Iterator[dict[str, Any]]:
    """Those of a list. A list of one may be written as that one."""
    return (each for each in (value if isinstance(value, list) else [value]) if isinstance(each, dict))


def _element(name: str, text: str = "") -> etree._Element:
    element = etree.Element(name)
    element.text = FORBIDDEN.sub(" ", text)
    return element


def _from_json_feed(name: str, fields: dict[str, Any]) -> etree._Element:
    element = _element(name)
    for key, atom_name in _ATOM_NAMES.items():
        if text := cell_text(fields.get(key)):
            element.append(_element(atom_name, html.escape(text) if key in _PLAIN_TEXTS else text))
    return element


def _from_labels(name: str, fields: dict[str, Any]) -> etree._Element:
    """An object whose "label" is an element's text."""
    element = _element(name, cell_text(fields.get("label")))
    for key, value in fields.items():
        if (local := key.rpartition(":")[2]).isidentifier() and local.isascii() and key != "attributes":
            element.extend(_from_labels(local, each) for each in _objects(value))
    for attributes in _objects(fields.get("attributes")):
        element.attrib.update(
            {key: FORBIDDEN.sub("", str(attributes[key])) for key in ("rel", "href") if key in attributes}
        )
    return element
