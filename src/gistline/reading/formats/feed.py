"""RSS and Atom: one document for each entry, with its date, link and outlet. Entries with ratings are a table."""

import html
import re
from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache
from urllib.parse import urljoin, urlsplit

from lxml import etree

from gistline.document import Document, Skipped
from gistline.reading.addresses import without_tokens
from gistline.reading.dates import when
from gistline.reading.decoding import text_of
from gistline.reading.file import File, Unreadable
from gistline.reading.markup import add_html
from gistline.reading.prose import Prose, tidy
from gistline.reading.syndication import parsed_xml, unescaped

Fields = dict[str, list[etree._Element]]
"""An element's children by their names in lower case, without a prefix other than "media:"."""

_ROOT = re.compile(r"<(rss|(?:\w+:)?feed|rdf:RDF)\b")
_ENTRY_END = re.compile(r".*</(?:\w+:)?(?:item|entry)\s*>", re.DOTALL)
_TAG = re.compile(r"</\w+>|<(?:br|p|img|hr)\b[^<>]*>", re.IGNORECASE)
_ANY_TAG = re.compile(r"<[^<>]*+>")
_ESCAPED_TAG = re.compile(r"&lt;/(?:p|a|div)&gt;")
_STRAY_MARK = re.compile(r"&(?=\w++=)|<(?=[A-Za-z][^<>=\"]*+(?:<|\Z)|[\w.+-]++@|https?:)")
_READ_MORE = """//p[string-length() < 300][
    starts-with(., 'Read more') or starts-with(., 'Continue reading') or starts-with(., 'To read this article')
    or starts-with(., 'The post ') and contains(., ' appeared first on ')
] | //a[translate(normalize-space(), 'RMC.…»→ ', 'rmc') = 'readmore' or normalize-space() = 'more'
        or starts-with(., 'Continue reading')]"""
_NO_POST = re.compile(r"attachment|nav_menu_item|revision|custom_css|customize_|oembed_|wp_|acf-")
_SHORTCODE = re.compile(r"\[(caption|embed)\b(?:[^\[]++|\[(?!/?\1))*+\[/\1\]|\[/?[a-z_]++ [a-z_]++=\"[^\[\]]*+\]")
_OWN_LINES = re.compile(r"<(?:p|pre|div)\b", re.IGNORECASE)
_BLANK_LINE = re.compile(r"\n\s*\n")
_SCHEME = re.compile(r"[A-Za-z][A-Za-z\d+.-]*+:")
_BODIES = ("encoded", "content", "full-text", "description", "summary")
_DATES = ("pubdate", "published", "issued", "date", "created", "updated", "modified")
_SUBDOMAIN = re.compile(r"^(?:www\d?|m|amp|rss|feeds?|online|edition)\.(?=.+\.)")
_PLATFORMS = ("youtube.com", "medium.com", "reddit.com", "feedburner.com")
"""Hosts of many publishers, whom their feeds' titles tell apart."""


def read(file: File) -> Iterator[Document | Skipped]:
    source = text_of(file)
    opening = _ROOT.search(source, 0, 10_000)
    if opening is None:
        raise Unreadable("it is not an RSS or Atom feed, and no other XML is read; export it as CSV, JSON or text")
    if f"</{opening[1]}" not in source:
        whole_entries = _ENTRY_END.match(source)
        if whole_entries is None:
            raise Unreadable("the feed is cut short; get a whole copy")
        source = whole_entries[0]
        yield Skipped("", "the feed is cut short, and only the entries before the cut were read; get a whole copy")
    root, in_order = parsed_xml(source[opening.start() :])
    if not in_order:
        yield Skipped("", "its tags do not match, so an entry may be incomplete; tell its publisher")
    yield from entries_of(root, file)


def entries_of(root: etree._Element, file: File) -> Iterator[Document | Skipped]:
    entries = [_fields(entry) for entry in root.iter("{*}item", "{*}entry")]
    if 2 * sum(_text(entry, "rating")[:1].isdigit() for entry in entries) >= len(entries) > 0:
        yield from _reviews(entries, file)
        return
    channel = _fields(next(root.iter("{*}channel"), root))
    # A private feed's key, in its path, must not pass into its entries' links.
    home = without_tokens(file.address or _link(channel, "", "self"))
    site, title = _link(channel, home), _line(_text(channel, "title"))
    # RSS resolves a link against the site's address, and Atom against the feed's own.
    base = (home or site) if _name(root.tag) == "feed" else (site or home)
    for number, entry in enumerate(entries, 1):
        if _is_post(entry):
            link = _link(entry, base)
            yield _document(entry, str(number), link, _outlet(entry, site or link or home, title))


def _reviews(entries: list[Fields], file: File) -> Iterator[Document | Skipped]:
    """Entries as rows, with a column for each field. The App Store may put the app itself first, with no rating."""
    from gistline.reading.tables.rows import from_records

    records = [
        {name: _cell(field) for name, (field, *_) in entry.items()}
        for entry in entries[0 if "rating" in entries[0] else 1 :]
    ]
    body = next((name for name in _BODIES if name in records[0]), None)
    yield from from_records(lambda: records, file.wanted._replace(text=file.wanted.text or body), file.path)


def _cell(field: etree._Element) -> str:
    # A link of any other relation leads to the product, not to the review.
    address = field.get("href", "") if field.get("rel", "alternate") == "alternate" else ""
    return str(field.findtext("{*}name") or (field.text or "").strip() or address)


def _is_post(entry: Fields) -> bool:
    """WordPress's export lists its pictures, menus, settings and deleted posts among the entries."""
    kind = _text(entry, "post_type")
    return not kind or not (_NO_POST.match(kind) or _text(entry, "status") in ("trash", "auto-draft"))


def _document(entry: Fields, id: str, link: str, outlet: str) -> Document:
    prose = Prose(_line(_text(entry, "title", "media:title")))
    # Beside a text of the entry's own, a media description is a picture's caption.
    bodies = [element.text or "" for name in _BODIES for element in entry.get(name, ())]
    body = bodies[0] if len(bodies) == 1 else max(bodies, key=_visible_length, default="")
    if "post_type" in entry:
        body = _SHORTCODE.sub("", body)
    _add_body(prose, body if _visible_length(body) else _text(entry, "media:description"))
    return prose.document(id, link=link or None, outlet=outlet or None, **when(_text(entry, *_DATES)))


def _fields(parent: etree._Element) -> Fields:
    fields: Fields = {}
    for element in parent:
        name = _name(element.tag)
        is_media = name in ("media:group", "media:content") and len(element) > 0
        if is_media and "image" not in (element.get("medium"), element.get("type", "").partition("/")[0]):
            fields = _fields(element) | fields
        fields.setdefault(name, []).append(element)
    return fields


@lru_cache(maxsize=256)
def _name(tag: str) -> str:
    """A tag's name, whether or not the feed declares the namespace of its prefix."""
    space, _, name = tag.lower().rpartition("}")
    return ("media:" if "/mrss" in space or name.startswith("media:") else "") + name.rpartition(":")[2]


def _text(fields: Fields, *names: str) -> str:
    """The first text in any of some fields."""
    for name in names:
        for field in fields.get(name, ()):
            if text := (field.text or "").strip():
                return text
    return ""


def _visible_length(body: str) -> int:
    return len(_ANY_TAG.sub("", body).strip())


def _add_body(prose: Prose, body: str) -> None:
    if _ESCAPED_TAG.search(body) and not _TAG.search(body):  # Escaped once too often.
        body = unescaped(body)
    if _TAG.search(body):
        body = body if _OWN_LINES.search(body) else _BLANK_LINE.sub("<br><br>", body)
        add_html(prose, _STRAY_MARK.sub(lambda mark: html.escape(mark[0]), body), without=_READ_MORE)
    else:
        for paragraph in _BLANK_LINE.split(unescaped(body)):
            prose.add(paragraph)


def _line(markup: str) -> str:
    if not _TAG.search(markup):
        return tidy(unescaped(markup))
    prose = Prose()
    _add_body(prose, markup)
    return tidy(prose.document().text)


def _link(fields: Fields, base: str, relation: str = "alternate") -> str:
    """The http(s) address of the page that an entry or a feed stands for."""
    pages = [link for link in fields.get("link", ()) if link.get("rel", "alternate") == relation]
    permalinks = [guid for guid in fields.get("guid", ()) if guid.get("isPermaLink") != "false"]
    for element in [*fields.get("origlink", ()), *pages, *permalinks]:
        address = (element.get("href") or element.text or "").strip()
        with suppress(ValueError):
            if address and element not in permalinks and not _SCHEME.match(address):
                address = urljoin(urljoin(base, element.base or ""), address)
            if address.lower().startswith(("http:", "https:")):
                return str(address)
    return ""


def _outlet(entry: Fields, site: str, feed_title: str) -> str:
    """The publisher's host, which its feeds share whatever their titles. An aggregator names it in each entry."""
    for source in entry.get("source", ()):
        site = source.get("url") or _link(_fields(source), "") or site
    host = _host("/".join(site.split("/")[:3]))  # Without their paths, most entries' addresses are one.
    return feed_title or host if not host or host.endswith(_PLATFORMS) else host


@lru_cache(maxsize=256)
def _host(address: str) -> str:
    with suppress(ValueError):
        return _SUBDOMAIN.sub("", urlsplit(address).hostname or "")
    return ""
